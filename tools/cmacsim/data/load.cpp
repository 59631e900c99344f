#include "cmacsim/data/load.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cmacsim/data/cleaning.hpp"
#include "cmacsim/data/generators.hpp"
#include "cmacsim/data/motion.hpp"
#include "cmacsim/data/online.hpp"
#include "cmacsim/data/repetition.hpp"
#include "cmacsim/data/table_dataset.hpp"

namespace cmacsim {
namespace {

void check_source(const Request& request) {
  const DataSection& data = request.data;
  const std::string control = request.first_key_of("control.");
  refuse_if(!control.empty(), control, "[control] needs a control.plant");
  refuse_if(data.train.empty() == data.generator.empty() &&
                (request.has_table() ||
                 (request.network.output_range.empty() && request.training.resume.empty())),
            "data.train",
            "give either a table here or a data.generator; or, for a learner with no table, "
            "network.output_range");
  for (const char* key : {"network.output_range", "network.initial_value"}) {
    refuse_if(request.has_table() && request.has(key) && request.training.resume.empty(), key,
              "a table's own values decide this; leave it out");
  }
  for (const char* key : {"data.rows", "data.noise", "data.seed", "data.grid"}) {
    refuse_if(data.generator.empty() && request.has(key), key,
              "only a data.generator takes this; leave it out");
  }
  for (const char* key : {"data.spacing", "data.test_range"}) {
    refuse_if(data.grid.empty() && request.has(key), key, "this goes with data.grid; leave it out");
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
  refuse_if(data.split != SplitRule::kAuto && data.split != SplitRule::kTail, "data.split",
            "a time series is tested on its tail; leave this out");
  if (data.generator.empty()) prepare_steps(source.table, choice, data, choice.notes);
  const size_t steps = source.table.rows();
  const bool named = !settings.test_inputs.empty() || !settings.test_targets.empty();
  if (!named && !source.test) {
    const size_t end = steps - steps / kFifths;
    return {record_of(source.table, choice, 0, end),
            record_of(source.table, choice, end, steps),
            {"tail", "the last fifth is the test, as the rows are a time series", true}};
  }
  table::Table& table = source.test ? *source.test : source.table;
  table::ColumnChoice tested = named ? named_test_columns(settings, table, choice, !source.test)
                                     : table::match_columns(table, source.table, choice);
  tested.is_newest_first &= source.test.has_value();  // the other table has been turned already
  if (data.generator.empty()) prepare_steps(table, tested, data, choice.notes);
  Split split = given_test(data, true);
  if (named) split.reason = "the test is in the columns that [series] names";
  return {record_of(source.table, choice, 0, steps), record_of(table, tested, 0, table.rows()),
          split};
}

Columns lagged_columns(const Series& series) {
  Columns columns{true, {}, {}, {}};
  for (const Tap& tap : series.lagging.taps) {
    const std::string& name = tap.of_output ? series.columns.target_name(tap.column)
                                            : series.columns.input_name(tap.column);
    columns.add(columns.inputs,
                tap.lag == 0 ? name + "(k)" : fmt::format("{}(k-{})", name, tap.lag));
  }
  for (size_t output = 0; output < series.columns.targets.size(); ++output) {
    const std::string& name = series.columns.target_name(output);
    columns.add(columns.targets,
                series.lagging.step ? fmt::format("{0}(k) - {0}(k-1)", name) : name + "(k)");
  }
  return columns;
}

Dataset series_dataset(const Scenario& scenario, GeneratedTable source,
                       const ChooseLags& choose_lags) {
  const DataSection& data = scenario.data;
  table::ColumnChoice choice = table::choose_columns(
      source.table, data.inputs, data.targets.empty() ? source.targets : data.targets, true);
  check_target_count(choice.targets.size());
  refuse_if(data.classes || !data.categories.empty(),
            data.classes ? "data.classes" : "data.categories",
            "a time series takes only numbers; leave this out");
  const auto [train, test, split] = split_records(scenario, source, choice);
  if (repeats_part_of(test.driving_signals(), train.driving_signals())) {
    choice.notes.emplace_back(
        "The test only repeats the training rows, so its error says nothing of other input. Record "
        "a different one, and name it in data.test.");
  }
  const SeriesSection settings = choose_lags(train, test.steps(), choice.notes);
  const Lagging lagging(settings, train);
  const Series series{settings, columns_of(source.table, choice), lagging,
                      lagging.outputs_before(train), lagging.outputs_before(test)};
  return {lagged_columns(series),
          lagging.rows(train),
          lagging.rows(test),
          {},
          split,
          series,
          choice.notes};
}

}  // namespace

Dataset load_dataset(const Request& request, const Columns* trained,
                     const ChooseLags& choose_lags) {
  const DataSection& data = request.data;
  Dataset dataset;
  if (!request.control.active()) check_source(request);
  if (request.control.active() && controller_of(request) == Controller::kTracking) {
    dataset = wanted_motion(request);
  } else if (!request.has_table()) {
    dataset = stand_in_rows(request, trained);
  } else {
    GeneratedTable source = data.generator.empty()
                                ? GeneratedTable{table::read_table(data.train, data.missing), {}}
                                : generate(data);
    if (!data.test.empty()) source.test = table::read_table(data.test, data.missing);
    dataset = request.series.enabled ? series_dataset(request, std::move(source), choose_lags)
                                     : table_dataset(request, std::move(source), trained);
    dataset.statistics = statistics_of(dataset.train);
    const bool has_classes = dataset.train.classes != 0;
    refuse_if(has_classes && request.has("limits.rmse"), "limits.rmse",
              "classes have no RMSE; use limits.error_rate");
    refuse_if(!has_classes && request.has("limits.error_rate"), "limits.error_rate",
              "the target has no classes; use limits.rmse, or set data.classes");
  }
  // Only a table's columns are looked up by what the weights know.
  if (trained != nullptr && (dataset.series || !request.has_table())) {
    refuse_if(trained->names != dataset.columns.names, "training.resume",
              fmt::format("these weights were trained on {}; give the same columns, lags and step",
                          fmt::join(trained->names, ", ")));
  }
  return dataset;
}

}  // namespace cmacsim
