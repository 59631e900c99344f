// Whichever network a plan names.
#pragma once

#include "firmware/composite/dither.hpp"
#include "firmware/composite/grid_tree.hpp"
#include "firmware/composite/hierarchy.hpp"
#include "firmware/composite/multi_resolution.hpp"
#include "firmware/composite/plain.hpp"
#include "firmware/composite/sum_of_products.hpp"

namespace cmac {

template <class Networks>
class Composite {
 public:
  using Number = typename Networks::Number;

  // Both must outlive this.
  Composite(const CompositePlan& plan, Networks& networks)
      : composition_(plan.composition),
        plain_(plan, networks),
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
    switch (composition_) {
      case Composition::kMultiResolution:
        return action(multi_resolution_);
      case Composition::kSop:
        return action(sum_of_products_);
      case Composition::kHcmac:
        return action(hierarchy_);
      case Composition::kMsCmac:
        return action(grid_tree_);
      case Composition::kDither:
        return action(dither_);
      case Composition::kPlain:
        return action(plain_);
    }
  }

  Composition composition_;
  uint32_t step_ = 0;
  Plain<Networks> plain_;
  MultiResolution<Networks> multi_resolution_;
  SumOfProducts<Networks> sum_of_products_;
  Hierarchy<Networks> hierarchy_;
  GridTree<Networks> grid_tree_;
  Dither<Networks> dither_;
};

}  // namespace cmac
