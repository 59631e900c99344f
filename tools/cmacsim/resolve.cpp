#include "cmacsim/resolve.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cmacsim/composite/resolve_variant.hpp"
#include "cmacsim/methods.hpp"
#include "cmacsim/one_for_each.hpp"
#include "cmacsim/scaled_network.hpp"
#include "cmacsim/series.hpp"
#include "cmacsim/tuning.hpp"
#include "cmacsim/weights_file.hpp"
#include "support/text.hpp"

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
    const std::string name = columns != nullptr ? in_quotes(columns->input_name(i)) : "an input";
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

void check_knees(Scenario& scenario) {
  NetworkSection& network = scenario.network;
  bool any = false;
  for (size_t i = 0; i < network.knee.size(); ++i) {
    if (network.knee[i] == 0) continue;
    any = true;
    if (network.knee[i] < table::kMinSpread || network.wrap[i] || scenario.series.active()) {
      throw core::SettingError("network.knee",
                               "an input that wraps, and a time series, need a linear scale, and "
                               "no knee is under 1e-100; use 0");
    }
  }
  if (!any) network.knee.clear();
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
  one_for_each("network.knee", network.knee, inputs);
  network.range.resize(inputs);
  network.wrap.resize(inputs);
  check_knees(scenario);
  resolve_ranges(scenario, train, columns);
  check_thresholds(network);
}

// Resumed weights keep their scales, so rows from somewhere else cannot be learned.
void check_resumed_scales(const ScaledNetwork& network, const Dataset& data) {
  const auto refuse = [](const std::string& name, const char* what, double low, double high) {
    throw core::SettingError(
        "training.resume",
        fmt::format(
            "{} is mostly outside what these weights {}, {:.4g} to {:.4g}; check its units, "
            "or train anew without training.resume",
            in_quotes(name), what, low, high));
  };
  const Rows& rows = data.train;
  const std::vector<uint64_t> clamped = network.count_clamped(network.input_codes(rows));
  for (size_t i = 0; i < clamped.size(); ++i) {
    if (2 * clamped[i] <= rows.size()) continue;
    refuse(data.columns.input_name(i), "can tell apart", network.ranges[i].low,
           network.ranges[i].high);
  }
  for (size_t i = 0; i < rows.target_count; ++i) {
    const auto [center, unit] = network.scales[i];
    const double reach = std::ldexp(unit * network.settings.overlays, network.weight_bits - 1);
    size_t beyond = 0;
    for (size_t row = 0; row < rows.size(); ++row)
      beyond += std::abs(rows.target(row, i) - center) > reach;
    if (2 * beyond > rows.size())
      refuse(data.columns.target_name(i), "can answer", center - reach, center + reach);
  }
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
    if (scenario.resumed && scenario.training.epochs != 0U) {
      check_resumed_scales(scenario.resumed->network, data);
    }
    scenario.accelerator.stream |= scenario.platform.transfer == testbench::Transfer::kStream;
    if (scenario.network.variant != cmac::Variant::kPlain) {
      return resolve_variant(scenario, data, progress);
    }
    check_method_size(scenario, data.train);
    return resolve_method(scenario, tune(as_lms(scenario), data, progress), data);
  } catch (const core::SettingError& error) {
    throw scenario.locate(error);
  }
}

}  // namespace cmacsim
