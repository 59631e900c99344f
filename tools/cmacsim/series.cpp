#include "cmacsim/series.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/cleaning.hpp"
#include "cmacsim/lag_search.hpp"
#include "cmacsim/repetition.hpp"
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

table::ColumnChoice named_test_columns(const SeriesSection& settings, const table::Table& table,
                                       const table::ColumnChoice& trained, bool same_table) {
  const auto check = [](const char* key, size_t given, size_t wanted) {
    if (given == wanted) return;
    throw core::SettingError(
        key, fmt::format("{} columns are named for the {} trained on; name one for each", given,
                         wanted));
  };
  check("series.test_inputs", settings.test_inputs.size(), trained.inputs.size());
  check("series.test_targets", settings.test_targets.size(), trained.targets.size());
  table::ColumnChoice named =
      table::choose_columns(table, settings.test_inputs, settings.test_targets, true);
  named.inputs.resize(trained.inputs.size());
  for (const size_t column : named.targets) {
    if (!same_table || std::count(trained.inputs.begin(), trained.inputs.end(), column) +
                               std::count(trained.targets.begin(), trained.targets.end(), column) ==
                           0) {
      continue;
    }
    throw core::SettingError("series.test_targets",
                             "a column of the test is also trained on; list other ones in "
                             "data.inputs and data.targets");
  }
  return named;
}

struct Records {
  Record train;
  Record test;
  Split split;
};

// The test is in named columns, in a table of its own, or the last fifth.
Records split_records(const Scenario& scenario, GeneratedTable& source,
                      table::ColumnChoice& choice) {
  const DataSection& data = scenario.data;
  const SeriesSection& settings = scenario.series;
  if (data.split.value_or(SplitRule::kTail) != SplitRule::kTail) {
    throw core::SettingError("data.split", "a time series is tested on its tail; leave this out");
  }
  if (data.generator.empty()) fill_missing_steps(source.table, choice, data, choice.notes);
  const size_t steps = source.table.rows();
  const bool named = !settings.test_inputs.empty() || !settings.test_targets.empty();
  if (!named && !source.test) {
    const size_t end = steps - steps / kFifths;
    return {record_of(source.table, choice, 0, end),
            record_of(source.table, choice, end, steps),
            {"tail", "the last fifth is the test, as the rows are a time series", true}};
  }
  table::Table& table = source.test ? *source.test : source.table;
  const table::ColumnChoice tested = named
                                         ? named_test_columns(settings, table, choice, !source.test)
                                         : table::match_columns(table, source.table, choice);
  if (data.generator.empty()) fill_missing_steps(table, tested, data, choice.notes);
  Split split = given_test(data, true);
  if (named) split.reason = "the test is in the columns that [series] names";
  return {record_of(source.table, choice, 0, steps), record_of(table, tested, 0, table.rows()),
          split};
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
    : step(settings.step.value_or(false)), longest(1), stroke(period_of(record.driving_signals())) {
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

Dataset series_dataset(const Scenario& scenario, GeneratedTable& source) {
  const DataSection& data = scenario.data;
  const table::Table& train = source.table;
  table::ColumnChoice choice = table::choose_columns(
      train, data.inputs, data.targets.empty() ? source.targets : data.targets, true);
  check_column_count("data.targets", choice.targets.size(), cmac::kMaxOutputs);
  const auto [training, testing, split] = split_records(scenario, source, choice);
  if (repeats_part_of(testing.driving_signals(), training.driving_signals())) {
    choice.notes.emplace_back(
        "The test only repeats the training rows, so its error says nothing of other input. Record "
        "a different one, and name it in data.test.");
  }
  const SeriesSection settings = choose_lags(scenario, training, testing.steps(), choice.notes);
  const Lagging lagging(settings, training);
  const auto series = std::make_shared<Series>(Series{settings, columns_of(train, choice), lagging,
                                                      lagging.outputs_before(training),
                                                      lagging.outputs_before(testing)});
  Dataset dataset{lagged_columns(*series),
                  lagging.rows(training),
                  lagging.rows(testing),
                  choice.notes,
                  split,
                  series};
  if (scenario.resumed && scenario.resumed->columns.names != dataset.columns.names) {
    throw core::SettingError(
        "training.resume",
        fmt::format("these weights were trained on {}; give the same columns, lags and step",
                    fmt::join(scenario.resumed->columns.names, ", ")));
  }
  return dataset;
}

}  // namespace cmacsim
