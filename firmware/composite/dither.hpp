// A plain network whose recall is the mean of several, with noise one level wide on each input.
// Its codes have `parts` steps to a level.
#pragma once

#include "firmware/composite/numbers.hpp"

namespace cmac {

constexpr uint32_t kMaxDitheredRecalls = 32;

template <class Networks>
class Dither {
 public:
  using Number = typename Networks::Number;

  // The noise is a lattice and not a random draw: each input meets every step of a level once, so
  // the mean interpolates exactly, and the same input always gets the same answer.
  Dither(const CompositePlan& plan, Networks& networks) : plan_(plan), networks_(networks) {
    for (uint32_t i = 0, stride = 1; plan.composition == Composition::kDither && i < plan.inputs;
         ++i) {
      while (!coprime(stride, plan.parts)) ++stride;
      strides_[i] = stride++;
    }
  }

  void recall(const uint16_t* codes, Number* outputs) {
    const auto count = static_cast<int32_t>(plan_.parts);
    for (int32_t k = 0; k < count; ++k) {
      uint16_t moved[kMaxInputs];
      for (uint32_t i = 0; i < plan_.inputs; ++i) {
        moved[i] = coarse_code(i, codes[i], k * strides_[i] % count - count / 2);
      }
      networks_.submit(Kind::kRecall, 0, moved, nullptr, answers_[k]);
    }
    networks_.wait();
    for (uint32_t t = 0; t < plan_.targets; ++t) {
      auto sum = widen(Number{0});
      for (int32_t k = 0; k < count; ++k) sum += answers_[k][t];
      outputs[t] = narrow(sum / count);
    }
  }

  void train(uint32_t, const uint16_t* codes, const Number* targets, Number* outputs) {
    uint16_t coarse[kMaxInputs];
    for (uint32_t i = 0; i < plan_.inputs; ++i) coarse[i] = coarse_code(i, codes[i], 0);
    networks_.submit(Kind::kTrain, 0, coarse, targets, outputs);
    networks_.wait();
  }

 private:
  static constexpr bool coprime(uint32_t a, uint32_t b) {
    return b == 0 ? a == 1 : coprime(b, a % b);
  }

  uint16_t coarse_code(uint32_t input, uint16_t code, int32_t noise) const {
    const int32_t steps = plan_.levels[input];
    const int32_t step = static_cast<int32_t>(level_of(code, steps)) + noise;
    const bool wraps = (plan_.wrapping >> input & 1) != 0;
    return code_of((wraps ? (step + steps) % steps : clamp<int32_t>(step, 0, steps - 1)) /
                   plan_.parts);
  }

  const CompositePlan& plan_;
  Networks& networks_;
  int32_t strides_[kMaxInputs] = {};
  Number answers_[kMaxDitheredRecalls][kMaxOutputs] = {};
};

}  // namespace cmac
