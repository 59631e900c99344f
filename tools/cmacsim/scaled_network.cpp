#include "cmacsim/scaled_network.hpp"

#include <algorithm>
#include <cmath>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/weights_file.hpp"

namespace cmacsim {
namespace {

std::vector<core::InputRange> extents(const std::vector<double>& values, size_t columns) {
  std::vector<core::InputRange> ranges;
  for (size_t column = 0; column < columns; ++column) {
    core::InputRange range{values.at(column), values.at(column)};
    for (size_t i = column; i < values.size(); i += columns) {
      range = {std::min(range.low, values[i]), std::max(range.high, values[i])};
    }
    ranges.push_back(range);
  }
  return ranges;
}

// Where input i's levels meet, in the user's units; empty for equal levels.
std::vector<double> level_boundaries(const NetworkSection& network, size_t i,
                                     const std::vector<double>& sorted) {
  if (!network.thresholds.empty() && !network.thresholds[i].empty()) return network.thresholds[i];
  std::vector<double> boundaries;
  for (size_t level = 1; network.quantiser == Quantiser::kQuantiles && level < network.levels[i];
       ++level) {
    boundaries.push_back(sorted[level * sorted.size() / network.levels[i]]);
  }
  return boundaries;
}

core::Settings core_settings(const Scenario& scenario) {
  const NetworkSection& network = scenario.network;
  core::Settings settings;
  for (size_t i = 0; i < network.levels.size(); ++i) {
    settings.inputs.push_back({network.levels[i], network.wrap.at(i), {}, network.knee_of(i)});
  }
  settings.overlays = network.overlays.value_or(0);
  settings.cell_width = network.cell_width.value_or(0);
  settings.offsets = network.offsets;
  settings.steps = network.steps;
  settings.hash = network.hash;
  settings.polynomial = network.polynomial.value_or(0);
  settings.weights = network.weights;
  settings.layout = network.layout;
  settings.basis = network.basis;
  settings.seed = scenario.training.seed;
  settings.rate = scenario.training.rate.value_or(settings.rate);
  settings.smoothing = scenario.training.smoothing;
  settings.multiplier = scenario.accelerator.multiplier;
  return settings;
}

// The saved network, with the scenario's rate and smoothing.
ScaledNetwork resumed_network(const Scenario& scenario) {
  ScaledNetwork network = scenario.resumed->network;
  const core::Settings wanted = core_settings(scenario);
  network.settings.rate = wanted.rate;
  network.settings.smoothing = wanted.smoothing;
  network.settings.multiplier = wanted.multiplier;
  const cmac::NetworkRegisters tuned = core::describe(network.settings).registers;
  network.descriptor.registers.rate = tuned.rate;
  network.descriptor.registers.smoothing_gain = tuned.smoothing_gain;
  network.descriptor.registers.smoothing_decay = tuned.smoothing_decay;
  return network;
}

}  // namespace

RowStatistics::RowStatistics(const Rows& rows)
    : rows(rows.size()),
      inputs(extents(rows.inputs, rows.input_count)),
      sorted_inputs(rows.input_count),
      targets(extents(rows.targets, rows.target_count)) {
  constexpr size_t kMostSorted = 32768;
  const size_t count = std::min(rows.size(), kMostSorted);
  for (size_t i = 0; i < rows.input_count; ++i) {
    for (size_t pick = 0; pick < count; ++pick) {
      sorted_inputs[i].push_back(rows.inputs[pick * rows.size() / count * rows.input_count + i]);
    }
    std::sort(sorted_inputs[i].begin(), sorted_inputs[i].end());
  }
  for (size_t target = 0; target < rows.target_count; ++target) {
    double above_lowest = 0;  // keeps the digits of values that lie far from zero
    for (size_t i = target; i < rows.targets.size(); i += rows.target_count) {
      above_lowest += rows.targets[i] - targets[target].low;
    }
    target_means.push_back(targets[target].low + above_lowest / rows.size());
  }
}

std::vector<uint16_t> ScaledNetwork::input_codes(const Rows& rows) const {
  std::vector<uint16_t> codes(rows.inputs.size());
  for (size_t input = 0; input < ranges.size(); ++input) {
    const core::InputEncoder encode(ranges[input], settings.inputs[input]);
    for (size_t i = input; i < codes.size(); i += ranges.size()) codes[i] = encode(rows.inputs[i]);
  }
  return codes;
}

std::vector<int32_t> ScaledNetwork::target_codes(const Rows& rows) const {
  std::vector<int32_t> codes(rows.targets.size());
  for (size_t i = 0; i < codes.size(); ++i) {
    codes[i] = scales[i % scales.size()].encode(rows.targets[i]);
  }
  return codes;
}

std::vector<double> decode_by_output(const std::vector<core::OutputScale>& scales,
                                     const std::vector<int32_t>& results) {
  std::vector<double> values(results.size());
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = scales[i % scales.size()].decode(results[i]);
  return values;
}

std::vector<double> ScaledNetwork::decode(const std::vector<int32_t>& results) const {
  return decode_by_output(scales, results);
}

std::vector<double> ScaledNetwork::centers() const {
  return decode(std::vector<int32_t>(scales.size()));
}

void ScaledNetwork::level_fractions(const double* inputs, const uint16_t* codes,
                                    double* fractions) const {
  for (size_t i = 0; i < ranges.size(); ++i) {
    const double levels = settings.inputs[i].levels;
    const double level = std::clamp<double>(codes[i], core::kFirstCode, levels) - core::kFirstCode;
    const double past =
        (inputs[i] - ranges[i].low) / (ranges[i].high - ranges[i].low) * levels - level;
    const double turns = settings.inputs[i].wraps ? std::round((past - 0.5) / levels) : 0;
    fractions[i] = std::clamp(past - turns * levels, 0.0, 1.0);
  }
}

std::vector<uint64_t> ScaledNetwork::count_clamped(const std::vector<uint16_t>& codes) const {
  std::vector<uint64_t> counts(ranges.size());
  for (size_t input = 0; input < counts.size(); ++input) {
    const cmac::InputRegisters& registers = descriptor.registers.input[input];
    for (size_t i = input; i < codes.size(); i += counts.size()) {
      counts[input] += codes[i] < registers.origin || codes[i] > registers.origin + registers.top;
    }
  }
  return counts;
}

ScaledNetwork scaled_network(const Scenario& scenario,
                             const std::vector<std::vector<uint16_t>>& thresholds,
                             const std::vector<core::OutputScale>& scales) {
  ScaledNetwork network{
      core_settings(scenario), {}, scenario.accelerator.weight_bits, {}, scales, {}};
  network.settings.outputs = scales.size();
  for (size_t i = 0; i < network.settings.inputs.size(); ++i) {
    network.settings.inputs[i].thresholds = thresholds.at(i);
    network.ranges.push_back(scenario.network.range.at(i).value_or(core::InputRange{}));
  }
  network.descriptor = core::describe(network.settings);
  return network;
}

ScaledNetwork initial_network(const Scenario& scenario, const RowStatistics& statistics) {
  if (scenario.resumed) return resumed_network(scenario);
  const NetworkSection& network = scenario.network;
  if (network.variant != cmac::Variant::kPlain) return composite_network(scenario, statistics);
  std::vector<std::vector<uint16_t>> thresholds;
  for (size_t i = 0; i < network.levels.size(); ++i) {
    thresholds.push_back(core::encode_thresholds(
        level_boundaries(network, i, statistics.sorted_inputs[i]),
        network.range.at(i).value_or(core::InputRange{}), network.knee_of(i)));
  }
  std::vector<core::OutputScale> scales;
  for (size_t i = 0; i < statistics.targets.size(); ++i) {
    const double center = scenario.training.center ? statistics.target_means[i] : 0;
    const core::InputRange range = statistics.targets[i];
    scales.push_back(core::OutputScale::fit(
        center, std::max(range.high - center, center - range.low), network.weight_range.value_or(1),
        network.overlays.value_or(1), scenario.accelerator.weight_bits));
  }
  return scaled_network(scenario, thresholds, scales);
}

}  // namespace cmacsim
