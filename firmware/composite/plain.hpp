// One network on its own, with the members of the composite ones.
#pragma once

#include "firmware/composite/plan.hpp"

namespace cmac {

template <class Networks>
class Plain {
 public:
  using Number = typename Networks::Number;

  Plain(const CompositePlan&, Networks& networks) : networks_(networks) {}

  void recall(const uint16_t* codes, Number* outputs) {
    networks_.submit(Kind::kRecall, 0, codes, nullptr, outputs);
    networks_.wait();
  }

  void train(uint32_t, const uint16_t* codes, const Number* targets, Number* outputs) {
    networks_.submit(Kind::kTrain, 0, codes, targets, outputs);
    networks_.wait();
  }

 private:
  Networks& networks_;
};

}  // namespace cmac
