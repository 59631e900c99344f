// Free-run simulation of a time series: the network is fed its own past outputs. Firmware and the
// bit-true core share this arithmetic, so they agree.
#pragma once

#include <stdint.h>

#include "cmac_registers.hpp"
#include "firmware/gain.hpp"

namespace cmac {

// A state is an output of the series, on a scale that the plan's author chooses.
struct FreeRunPlan {
  struct Output {
    Gain gain;       // from a result to a state, or to a step between states
    int32_t bias;    // what a result of 0 stands for
    int32_t before;  // the measured state before the first row
  };
  // An input that is an earlier state.
  struct Feedback {
    uint32_t input;
    uint32_t output;
    uint32_t lag;
    int32_t origin;  // the state at the low end of the input's range
    Gain gain;       // from states to codes
    uint32_t first_code;
    int32_t codes;
    uint32_t wraps;
  };

  uint32_t predicts_steps;
  uint32_t output_count;
  uint32_t feedback_count;
  Output outputs[kMaxOutputs];
  Feedback feedbacks[kMaxInputs];
};

// For each row in turn, call feed_back(), recall with those codes, and advance().
class FreeRun {
 public:
  // `states` is filled in, with `stride` words for each row.
  FreeRun(const FreeRunPlan& plan, int32_t* states, uint32_t stride)
      : plan_(plan), next_(states), stride_(stride) {}

  // `codes` are the row's as measured. Those that reach back before the first row are kept.
  void feed_back(uint16_t* codes) const {
    for (uint32_t i = 0; i < plan_.feedback_count; ++i) {
      const FreeRunPlan::Feedback& each = plan_.feedbacks[i];
      if (each.lag > row_) continue;
      const int64_t state = (next_ - each.lag * stride_)[each.output];
      const int32_t step = saturated(each.gain.of(state - each.origin));
      const int32_t inside = each.wraps ? (step % each.codes + each.codes) % each.codes
                                        : clamped(step, 0, each.codes - 1);
      codes[each.input] = each.first_code + inside;
    }
  }

  void advance(const int32_t* results) {
    for (uint32_t i = 0; i < plan_.output_count; ++i) {
      const FreeRunPlan::Output& output = plan_.outputs[i];
      int64_t state = output.bias + output.gain.of(results[i]);
      if (plan_.predicts_steps) state += row_ == 0 ? output.before : (next_ - stride_)[i];
      next_[i] = saturated(state);
    }
    next_ += stride_;
    ++row_;
  }

 private:
  static int32_t clamped(int64_t value, int32_t low, int32_t high) {
    return static_cast<int32_t>(value < low ? low : value > high ? high : value);
  }
  static int32_t saturated(int64_t value) { return clamped(value, INT32_MIN, INT32_MAX); }

  const FreeRunPlan& plan_;
  int32_t* next_;
  uint32_t stride_;
  uint32_t row_ = 0;
};

}  // namespace cmac
