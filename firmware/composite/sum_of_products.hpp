// A sum of modules, each the product of networks of one or two inputs. Modules that split the
// inputs alike share addresses, so they are outputs of the same networks: module m is in group
// m % groups, and takes one output for each target.
#pragma once

#include "firmware/composite/numbers.hpp"

namespace cmac {

template <class Networks>
class SumOfProducts {
 public:
  using Number = typename Networks::Number;

  SumOfProducts(const CompositePlan& plan, Networks& networks) : plan_(plan), networks_(networks) {}

  uint32_t modules() const { return modules_; }

  void recall(const uint16_t* codes, Number* outputs) {
    submit_all(Kind::kRecall, codes);
    for (uint32_t t = 0; t < plan_.targets; ++t) {
      Wide sum = 0;
      for_each_module(t, [&](uint32_t first, uint32_t end, uint32_t output) {
        Number before = one();
        for (uint32_t n = first; n < end; ++n) {
          errors_[n][output] = before;
          before = times(before, factors_[n][output]);
        }
        sum += before;
      });
      outputs[t] = narrow(sum);
    }
  }

  void train(uint32_t step, const uint16_t* codes, const Number* targets, Number* outputs) {
    if (step != 0 && step % plan_.stage_steps == 0) grow();
    recall(codes, outputs);
    for (uint32_t t = 0; t < plan_.targets; ++t) {
      const Number error = clamp<Wide>(widen(targets[t]) - outputs[t], -2 * one(), 2 * one());
      if (plan_.stage_steps - step % plan_.stage_steps <= kJudgedSteps) {
        excess_ += widen(error) * error - Wide(plan_.goal) * plan_.goal;
      }
      const Number scale = times(error, step_gain<Number>(plan_, step, find_gradient(t)));
      for_each_module(t, [&](uint32_t first, uint32_t end, uint32_t output) {
        for (uint32_t n = first; n < end; ++n)
          errors_[n][output] = times(errors_[n][output], scale);
      });
    }
    submit_all(Kind::kUpdate, codes);
  }

 private:
  using Wide = decltype(widen(Number{}));

  // The end of a stage that growth is judged on. More could overflow the sum of squares.
  static constexpr uint32_t kJudgedSteps = 512;

  Number one() const { return 1 << plan_.fraction_bits; }
  Number times(Number a, Number b) const { return product(a, b, plan_.fraction_bits); }
  uint32_t factor_count() const { return plan_.networks / plan_.groups; }

  void grow() {
    if (excess_ > 0 && modules_ < plan_.parts) ++modules_;
    excess_ = 0;
  }

  template <class Visit>
  void for_each_module(uint32_t target, Visit visit) const {
    const uint32_t factors = factor_count();
    for (uint32_t m = 0; m < modules_; ++m) {
      const uint32_t first = m % plan_.groups * factors;
      visit(first, first + factors, m / plan_.groups * plan_.targets + target);
    }
  }

  // A factor's gradient is the product of the others. recall() left that of the earlier ones.
  Wide find_gradient(uint32_t target) {
    Wide squared_length = 0;
    for_each_module(target, [&](uint32_t first, uint32_t end, uint32_t output) {
      Number after = one();
      for (uint32_t n = end; n-- > first;) {
        Number& gradient = errors_[n][output];
        gradient = times(gradient, after);
        squared_length += times(gradient, gradient);
        after = times(after, factors_[n][output]);
      }
    });
    return squared_length;
  }

  void submit_all(Kind kind, const uint16_t* codes) {
    const uint32_t in_use = clamp<uint32_t>(modules_, 1, plan_.groups) * factor_count();
    for (uint32_t n = 0; n < in_use; ++n) {
      const uint8_t* source = plan_.sources[n];
      const uint16_t own[2] = {codes[source[0]],
                               codes[source[source[1] != CompositePlan::kNoSource]]};
      networks_.submit(kind, n, own, errors_[n], factors_[n]);
    }
    networks_.wait();
  }

  const CompositePlan& plan_;
  Networks& networks_;
  uint32_t modules_ = plan_.modules;
  Wide excess_ = 0;  // of the squared errors over the goal's
  Number factors_[kMaxNetworks][kMaxOutputs] = {};
  Number errors_[kMaxNetworks][kMaxOutputs] = {};  // 0 for modules that have not joined yet
};

}  // namespace cmac
