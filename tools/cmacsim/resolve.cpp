#include "cmacsim/resolve.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cmacsim/composite/resolve_variant.hpp"
#include "cmacsim/methods.hpp"
#include "cmacsim/one_for_each.hpp"
#include "cmacsim/scaled_network.hpp"
#include "cmacsim/series.hpp"
#include "cmacsim/tuning.hpp"
#include "table/text.hpp"

namespace cmacsim {
namespace {

core::InputRange range_from_data(const NetworkSection& network, size_t input,
                                 core::InputRange seen) {
  if (!network.thresholds.empty() && !network.thresholds[input].empty()) {
    seen = {std::min(seen.low, network.thresholds[input].front()),
            std::max(seen.high, network.thresholds[input].back())};
  }
  if (seen.low == seen.high) seen.high += std::max(1.0, std::abs(seen.high));
  return seen;
}

// `columns` name the inputs in messages, if there are any.
void resolve_ranges(Scenario& scenario, const Rows& train, const Columns* columns) {
  NetworkSection& network = scenario.network;
  std::optional<RowStatistics> statistics;
  std::vector<std::string> chosen;
  for (size_t i = 0; i < network.range.size(); ++i) {
    if (network.range[i]) continue;
    const std::string name =
        columns != nullptr ? table::in_quotes(columns->input_name(i)) : "an input";
    if (network.wrap[i]) {
      throw core::SettingError(
          "network.wrap",
          fmt::format("the data cannot tell where {} wraps; give its network.range", name));
    }
    if (!statistics) statistics.emplace(train);
    const core::InputRange range = range_from_data(network, i, statistics->inputs[i]);
    network.range[i] = range;
    chosen.push_back(fmt::format("{} {:g} to {:g}", name, range.low, range.high));
  }
  if (chosen.empty()) return;
  scenario.notes.push_back(
      fmt::format("Ranges from the training rows: {}.", fmt::join(chosen, ", ")));
}

void check_thresholds(const NetworkSection& network) {
  for (size_t i = 0; i < network.thresholds.size(); ++i) {
    const std::vector<double>& list = network.thresholds[i];
    const core::InputRange range = network.range[i].value_or(core::InputRange{});
    if (list.empty() || (list.front() >= range.low && list.back() <= range.high)) continue;
    throw core::SettingError(
        "network.thresholds",
        fmt::format("those of input {} leave its range, {} to {}; widen network.range", i + 1,
                    range.low, range.high));
  }
}

// By name, or by number where a name would not find the same column again.
std::vector<std::string> column_keys(const Columns& columns, const std::vector<size_t>& chosen) {
  std::vector<std::string> keys;
  for (const size_t column : chosen) {
    const std::string& name = columns.names[column];
    const bool unique = std::count(columns.names.begin(), columns.names.end(), name) == 1;
    keys.push_back(columns.has_header && unique ? name : std::to_string(column + 1));
  }
  return keys;
}

void resolve_inputs(Scenario& scenario, const Rows& train, const Columns* columns) {
  NetworkSection& network = scenario.network;
  const size_t inputs = train.input_count;
  one_for_each("network.levels", network.levels, inputs);
  one_for_each("network.range", network.range, inputs);
  one_for_each("network.wrap", network.wrap, inputs);
  one_for_each("network.thresholds", network.thresholds, inputs);
  network.range.resize(inputs);
  network.wrap.resize(inputs);
  resolve_ranges(scenario, train, columns);
  check_thresholds(network);
}

}  // namespace

Scenario with_usual_settings(Scenario scenario, const Rows& train) {
  resolve_inputs(scenario, train, nullptr);
  scenario.network.variant = cmac::Variant::kPlain;
  return untuned(scenario);
}

void check_accelerator(const Scenario& given) try {
  const Rows rows{1, 1, {0, 1}, {0, 1}};
  Scenario least;
  least.network.overlays = 1;
  least.network.layout = given.network.layout;
  least = with_usual_settings(least, rows);
  core::Hardware hardware = given.accelerator;
  hardware.weights.reset();  // only the real network can tell how many it needs
  core::design_for({initial_network(least, RowStatistics(rows)).descriptor}, hardware);
} catch (const core::SettingError& error) {
  throw given.locate(error);
}

Scenario resolve(Scenario scenario, const Dataset& data, const Progress& progress) {
  try {
    const Columns& columns = data.series ? data.series->columns : data.columns;
    if (data.series) scenario.series = data.series->settings;
    scenario.data.inputs = column_keys(columns, columns.inputs);
    scenario.data.targets = column_keys(columns, columns.targets);
    resolve_inputs(scenario, data.train, &data.columns);
    scenario.accelerator.stream |= scenario.platform.transfer == testbench::Transfer::kStream;
    if (scenario.network.variant != cmac::Variant::kPlain) {
      return resolve_variant(scenario, data, progress);
    }
    check_method_size(scenario, data.train);
    return resolve_method(scenario, tune(as_lms(scenario), data.train, progress, data.series.get()),
                          data.train);
  } catch (const core::SettingError& error) {
    throw scenario.locate(error);
  }
}

}  // namespace cmacsim
