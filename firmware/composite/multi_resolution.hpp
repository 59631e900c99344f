// A sum of networks from coarse to fine. They learn in turn, each what the coarser ones left.
#pragma once

#include "firmware/composite/numbers.hpp"

namespace cmac {

template <class Networks>
class MultiResolution {
 public:
  using Number = typename Networks::Number;

  MultiResolution(const CompositePlan& plan, Networks& networks)
      : plan_(plan), networks_(networks) {}

  void recall(const uint16_t* codes, Number* outputs) { sum(plan_.parts, codes, outputs); }

  void train(uint32_t step, const uint16_t* codes, const Number* targets, Number* outputs) {
    const uint32_t learner = clamp<uint32_t>(step / plan_.stage_steps, 0, plan_.parts - 1);
    Number left[kMaxOutputs];
    sum(learner, codes, outputs);
    for (uint32_t t = 0; t < plan_.targets; ++t) left[t] = narrow(widen(targets[t]) - outputs[t]);
    networks_.submit(Kind::kTrain, learner, codes, left, answers_[learner]);
    networks_.wait();
    add(learner, outputs);
  }

 private:
  void sum(uint32_t count, const uint16_t* codes, Number* outputs) {
    for (uint32_t n = 0; n < count; ++n) {
      networks_.submit(Kind::kRecall, n, codes, nullptr, answers_[n]);
    }
    networks_.wait();
    for (uint32_t t = 0; t < plan_.targets; ++t) outputs[t] = 0;
    for (uint32_t n = 0; n < count; ++n) add(n, outputs);
  }

  void add(uint32_t network, Number* outputs) const {
    for (uint32_t t = 0; t < plan_.targets; ++t) {
      outputs[t] = narrow(widen(outputs[t]) + answers_[network][t]);
    }
  }

  const CompositePlan& plan_;
  Networks& networks_;
  Number answers_[kMaxNetworks][kMaxOutputs] = {};
};

}  // namespace cmac
