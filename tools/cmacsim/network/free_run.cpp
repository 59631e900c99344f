#include "cmacsim/network/free_run.hpp"

#include <algorithm>
#include <cmath>

namespace cmacsim {
namespace {

// A state's 32 bits reach this many spans of the data either way, and saturate there.
constexpr double kStateReach = 16;

// Spans the training outputs, the first test output and the ranges of the inputs fed back.
core::OutputScale state_scale(const Network& network, const Series& series, size_t output) {
  double low = series.test_before[output];
  double high = low;
  const auto include = [&](double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  };
  for (size_t i = output; i < series.train_before.size(); i += network.scales.size()) {
    include(series.train_before[i]);
  }
  for (size_t input = 0; input < network.ranges.size(); ++input) {
    const Tap& tap = series.lagging.taps[input];
    if (!tap.of_output || tap.column != output) continue;
    include(network.ranges[input].low);
    include(network.ranges[input].high);
  }
  return {low, std::ldexp((high > low ? high - low : 1) * kStateReach, -31)};
}

}  // namespace

cmac::Gain gain_of(double value) {
  constexpr int kMantissaBits = 30;
  constexpr int kMostShift = 62;
  if (value == 0) return {0, 0};
  const int shift = std::clamp(kMantissaBits - 1 - std::ilogb(value), 0, kMostShift);
  const double mantissa = std::min(std::ldexp(value, shift), std::ldexp(1, kMantissaBits));
  return {static_cast<int32_t>(std::lround(mantissa)), static_cast<uint32_t>(shift)};
}

std::vector<double> free_run(Learner& learner, const Network& network, const Lagging& lagging,
                             const Rows& rows, const double* before) {
  const size_t width = rows.target_count;
  std::vector<core::InputEncoder> encoders;
  encoders.reserve(rows.input_count);
  for (size_t i = 0; i < rows.input_count; ++i) {
    encoders.emplace_back(network.ranges[i], network.inputs[i]);
  }
  std::vector<double> outputs(rows.targets.size());
  double inputs[cmac::kMaxInputs] = {};
  uint16_t codes[cmac::kMaxInputs] = {};
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t i = 0; i < rows.input_count; ++i) {
      const Tap& tap = lagging.taps[i];
      inputs[i] = tap.of_output && tap.lag <= row ? outputs[(row - tap.lag) * width + tap.column]
                                                  : rows.inputs[row * rows.input_count + i];
      codes[i] = encoders[i](inputs[i]);
    }
    double* next = &outputs[row * width];
    learner.refine(inputs);
    learner.recall(codes, next);
    for (size_t i = 0; lagging.step && i < width; ++i) next[i] += before[i];
    before = next;
  }
  return outputs;
}

Rmse free_run_rmse(const std::vector<double>& outputs, const Lagging& lagging, const Rows& rows,
                   const double* before) {
  std::vector<double> as_targets = outputs;
  for (size_t i = 0; lagging.step && i < outputs.size(); ++i) as_targets[i] -= before[i];
  return rmse(as_targets, rows);
}

Rmse free_run_baseline(const Dataset& data) {
  const Series& series = *data.series;
  const Rows& train = data.train;
  std::vector<double> means(train.target_count);
  for (size_t i = 0; i < train.targets.size(); ++i) {
    const double output = train.targets[i] + (series.lagging.step ? series.train_before[i] : 0);
    means[i % means.size()] += output / static_cast<double>(train.size());
  }
  Rows outputs = data.test;
  outputs.targets = series.test_outputs(data.test.targets);
  return spread_about(means, outputs);
}

FixedFreeRun::FixedFreeRun(const Network& network, const Dataset& data) {
  const Series& series = *data.series;
  plan_.predicts_steps = series.lagging.step;
  plan_.output_count = network.scales.size();
  for (size_t output = 0; output < plan_.output_count; ++output) {
    const core::OutputScale result = network.scales[output];
    const core::OutputScale state = state_scale(network, series, output);
    const core::OutputScale bias{series.lagging.step ? 0 : state.center, state.unit};
    plan_.outputs[output] = {gain_of(result.unit / state.unit), bias.encode(result.center),
                             state.encode(series.test_before[output])};
    state_scales_.push_back(state);
  }
  for (uint32_t input = 0; input < network.ranges.size(); ++input) {
    const Tap& tap = series.lagging.taps[input];
    if (!tap.of_output) continue;
    const core::OutputScale state = state_scales_[tap.column];
    const core::InputRange range = network.ranges[input];
    const auto codes = static_cast<int32_t>(network.steps(input));
    plan_.feedbacks[plan_.feedback_count++] = {
        input,
        static_cast<uint32_t>(tap.column),
        tap.lag,
        state.encode(range.low),
        gain_of(codes * state.unit / (range.high - range.low)),
        core::kFirstCode,
        codes,
        network.inputs[input].wraps};
  }
}

std::vector<int32_t> FixedFreeRun::run(CoreLearner& learner,
                                       std::vector<uint16_t> test_codes) const {
  const size_t inputs = learner.inputs();
  std::vector<int32_t> states(test_codes.size() / inputs * plan_.output_count);
  cmac::FreeRun simulation(plan_, states.data(), plan_.output_count);
  int32_t results[cmac::kMaxOutputs] = {};
  for (size_t first = 0; first < test_codes.size(); first += inputs) {
    simulation.feed_back(&test_codes[first]);
    learner.recall_unscaled(&test_codes[first], results);
    simulation.advance(results);
  }
  return states;
}

std::vector<double> FixedFreeRun::decode(const std::vector<int32_t>& states) const {
  return cmacsim::decode(state_scales_, states);
}

}  // namespace cmacsim
