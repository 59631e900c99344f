// Whichever composite network a plan names.
#pragma once

#include "firmware/composite/dither.hpp"
#include "firmware/composite/grid_tree.hpp"
#include "firmware/composite/hierarchy.hpp"
#include "firmware/composite/multi_resolution.hpp"
#include "firmware/composite/sum_of_products.hpp"

namespace cmac {

template <class Networks>
class Composite {
 public:
  using Number = typename Networks::Number;

  // Both must outlive this.
  Composite(const CompositePlan& plan, Networks& networks)
      : variant_(plan.variant),
        multi_resolution_(plan, networks),
        sum_of_products_(plan, networks),
        hierarchy_(plan, networks),
        grid_tree_(plan, networks),
        dither_(plan, networks) {}

  void recall(const uint16_t* codes, Number* outputs) {
    with_algorithm([&](auto& algorithm) { algorithm.recall(codes, outputs); });
  }

  // `outputs` are those from before learning.
  void train(const uint16_t* codes, const Number* targets, Number* outputs) {
    with_algorithm([&](auto& algorithm) { algorithm.train(step_, codes, targets, outputs); });
    ++step_;
  }

  uint32_t modules() const { return sum_of_products_.modules(); }

 private:
  template <class Action>
  void with_algorithm(Action action) {
    switch (variant_) {
      case Variant::kMultiResolution:
        return action(multi_resolution_);
      case Variant::kSop:
        return action(sum_of_products_);
      case Variant::kHcmac:
        return action(hierarchy_);
      case Variant::kMsCmac:
        return action(grid_tree_);
      case Variant::kDither:
        return action(dither_);
      case Variant::kPlain:
        return;
    }
  }

  Variant variant_;
  uint32_t step_ = 0;
  MultiResolution<Networks> multi_resolution_;
  SumOfProducts<Networks> sum_of_products_;
  Hierarchy<Networks> hierarchy_;
  GridTree<Networks> grid_tree_;
  Dither<Networks> dither_;
};

}  // namespace cmac
