#include "cmacsim/data/series.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/data/repetition.hpp"

namespace cmacsim {
namespace {

constexpr size_t kLeastLaggedRows = 2;

void add_taps(std::vector<Tap>& taps, bool of_output, const Lags& lags, size_t columns) {
  const char* key = of_output ? "series.output_lags" : "series.input_lags";
  if (lags.size() > 1 && lags.size() != columns) {
    throw core::SettingError(
        key, fmt::format("there are {} lists for {} columns; give one for each, or one for all",
                         lags.size(), columns));
  }
  for (size_t column = 0; column < columns && !lags.empty(); ++column) {
    for (const uint32_t lag : lags[lags.size() == 1 ? 0 : column]) {
      taps.push_back({of_output, column, lag});
    }
  }
}

}  // namespace

Lagging::Lagging(const SeriesSection& settings, const Record& record)
    : step(settings.step), longest(1), stroke(period_of(record.driving_signals())) {
  add_taps(taps, false, settings.input_lags, record.inputs.size());
  add_taps(taps, true, settings.output_lags, record.outputs.size());
  if (taps.empty() || taps.size() > cmac::kMaxInputs) {
    throw core::SettingError(
        "series.output_lags",
        fmt::format("with series.input_lags these make {} inputs, and a network takes 1 to {}",
                    taps.size(), cmac::kMaxInputs));
  }
  for (const Tap& tap : taps) longest = std::max(longest, tap.lag);
}

Rows Lagging::rows(const Record& record) const {
  if (record.steps() < longest + kLeastLaggedRows) {
    const bool of_output = std::any_of(taps.begin(), taps.end(), [&](const Tap& tap) {
      return tap.of_output && tap.lag == longest;
    });
    throw core::SettingError(
        of_output ? "series.output_lags" : "series.input_lags",
        fmt::format("a lag of {} needs at least {} steps to train on and as many to test on, and "
                    "one part has {}; use shorter lags or more rows",
                    longest, longest + kLeastLaggedRows, record.steps()));
  }
  Rows rows{taps.size(), record.outputs.size()};
  for (size_t k = longest; k < record.steps(); ++k) {
    for (const Tap& tap : taps) {
      rows.inputs.push_back(
          (tap.of_output ? record.outputs : record.inputs)[tap.column][k - tap.lag]);
    }
    for (const auto& y : record.outputs) rows.targets.push_back(step ? y[k] - y[k - 1] : y[k]);
  }
  return rows;
}

std::vector<double> Lagging::outputs_before(const Record& record) const {
  std::vector<double> before;
  for (size_t k = longest; k < record.steps(); ++k) {
    for (const auto& y : record.outputs) before.push_back(y[k - 1]);
  }
  return before;
}

}  // namespace cmacsim
