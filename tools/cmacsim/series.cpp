#include "cmacsim/series.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/lag_search.hpp"
#include "cmacsim/weights_file.hpp"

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

Record record_of(const table::Table& table, const table::ColumnChoice& choice, size_t first,
                 size_t end) {
  const auto slices = [&](const std::vector<size_t>& columns) {
    std::vector<std::vector<double>> values;
    for (const size_t column : columns) {
      const double* all = table.columns[column].values.data();
      values.emplace_back(all + first, all + end);
    }
    return values;
  };
  return {slices(choice.inputs), slices(choice.targets)};
}

// From named columns, from a table of its own, or the last fifth, which then leaves `train`.
Record test_record(const SeriesSection& settings, const table::Table& source,
                   const std::optional<table::Table>& test, const table::ColumnChoice& choice,
                   Record& train) {
  const table::Table& table = test ? *test : source;
  if (!settings.test_inputs.empty() || !settings.test_targets.empty()) {
    const auto check = [](const char* key, size_t given, size_t wanted) {
      if (given == wanted) return;
      throw core::SettingError(
          key, fmt::format("{} columns are named for the {} trained on; name one for each", given,
                           wanted));
    };
    check("series.test_inputs", settings.test_inputs.size(), choice.inputs.size());
    check("series.test_targets", settings.test_targets.size(), choice.targets.size());
    table::ColumnChoice named =
        table::choose_columns(table, settings.test_inputs, settings.test_targets, true);
    named.inputs.resize(choice.inputs.size());
    for (const size_t column : named.targets) {
      if (test || std::count(choice.inputs.begin(), choice.inputs.end(), column) +
                          std::count(choice.targets.begin(), choice.targets.end(), column) ==
                      0) {
        continue;
      }
      throw core::SettingError("series.test_targets",
                               "a column of the test is also trained on; list other ones in "
                               "data.inputs and data.targets");
    }
    return record_of(table, named, 0, table.rows());
  }
  if (test) return record_of(table, table::match_columns(table, source, choice), 0, table.rows());
  const size_t split = table.rows() - table.rows() / 5;
  train = record_of(table, choice, 0, split);
  return record_of(table, choice, split, table.rows());
}

Columns lagged_columns(const Series& series) {
  Columns columns{true, {}, {}, {}};
  const auto add = [&](std::vector<size_t>& role, const std::string& name) {
    role.push_back(columns.names.size());
    columns.names.push_back(name);
  };
  for (const Tap& tap : series.lagging.taps) {
    const std::string& name = tap.of_output ? series.columns.target_name(tap.column)
                                            : series.columns.input_name(tap.column);
    add(columns.inputs, tap.lag == 0 ? name + "(k)" : fmt::format("{}(k-{})", name, tap.lag));
  }
  for (size_t output = 0; output < series.columns.targets.size(); ++output) {
    const std::string& name = series.columns.target_name(output);
    add(columns.targets,
        series.lagging.step ? fmt::format("{0}(k) - {0}(k-1)", name) : name + "(k)");
  }
  return columns;
}

}  // namespace

Lagging::Lagging(const SeriesSection& settings, const Record& record)
    : step(settings.step.value_or(false)), longest(1) {
  add_taps(taps, false, settings.input_lags.value_or(Lags{}), record.inputs.size());
  add_taps(taps, true, settings.output_lags.value_or(Lags{}), record.outputs.size());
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

std::vector<double> Series::test_outputs(std::vector<double> targets) const {
  for (size_t i = 0; lagging.step && i < targets.size(); ++i) targets[i] += test_before[i];
  return targets;
}

Dataset series_dataset(const Scenario& scenario, const table::Table& train,
                       const std::optional<table::Table>& test,
                       const std::vector<std::string>& default_targets) {
  const DataSection& data = scenario.data;
  table::ColumnChoice choice = table::choose_columns(
      train, data.inputs, data.targets.empty() ? default_targets : data.targets, true);
  check_column_count("data.targets", choice.targets.size(), cmac::kMaxOutputs);
  Record training = record_of(train, choice, 0, train.rows());
  const Record testing = test_record(scenario.series, train, test, choice, training);
  const SeriesSection settings = choose_lags(scenario, training, testing.steps(), choice.notes);
  const Lagging lagging(settings, training);
  const auto series = std::make_shared<Series>(Series{settings, columns_of(train, choice), lagging,
                                                      lagging.outputs_before(training),
                                                      lagging.outputs_before(testing)});
  Dataset dataset{lagged_columns(*series), lagging.rows(training), lagging.rows(testing),
                  choice.notes, series};
  if (scenario.resumed && scenario.resumed->columns.names != dataset.columns.names) {
    throw core::SettingError(
        "training.resume",
        fmt::format("these weights were trained on {}; give the same columns, lags and step",
                    fmt::join(scenario.resumed->columns.names, ", ")));
  }
  return dataset;
}

}  // namespace cmacsim
