#include "cmacsim/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/cleaning.hpp"
#include "cmacsim/generators.hpp"
#include "cmacsim/ranks.hpp"
#include "cmacsim/series.hpp"
#include "cmacsim/weights_file.hpp"

namespace cmacsim {
namespace {

void check_source(const DataSection& data) {
  if (data.train.empty() == data.generator.empty()) {
    throw core::SettingError("data.train", "give either a table here or a data.generator");
  }
  if (data.generator.empty() && (data.rows || data.noise || data.seed)) {
    throw core::SettingError(data.rows    ? "data.rows"
                             : data.noise ? "data.noise"
                                          : "data.seed",
                             "only a data.generator takes this; leave it out");
  }
  if (data.grid.empty() && (data.spacing || !data.test_range.empty())) {
    throw core::SettingError(data.spacing ? "data.spacing" : "data.test_range",
                             "this goes with data.grid; leave it out");
  }
  if (!data.grid.empty() && data.generator.empty()) {
    throw core::SettingError("data.grid", "only a data.generator takes this; leave it out");
  }
}

table::ColumnChoice chosen_columns(const Scenario& scenario, const table::Table& table,
                                   const std::vector<std::string>& default_targets) {
  const DataSection& data = scenario.data;
  if (scenario.resumed && data.inputs.empty() && data.targets.empty()) {
    return find_columns(table, scenario.resumed->columns, scenario.training.resume, true);
  }
  std::vector<std::string> inputs = data.inputs;
  // A generator's other targets do not become inputs when only some are asked for.
  for (size_t i = 0; data.inputs.empty() && !default_targets.empty() &&
                     i < table.columns.size() - default_targets.size();
       ++i) {
    inputs.push_back(table.columns[i].name);
  }
  table::ColumnChoice choice =
      table::choose_columns(table, inputs, data.targets.empty() ? default_targets : data.targets);
  if (scenario.resumed) {
    const auto saved =
        find_columns(table, scenario.resumed->columns, scenario.training.resume, true);
    if (saved.inputs != choice.inputs || saved.targets != choice.targets) {
      throw core::SettingError("training.resume",
                               "these weights were trained on other columns; leave out "
                               "data.inputs and data.targets");
    }
  }
  return choice;
}

// Most often it is the target in other units, and then the fit says nothing.
void note_copies_of_targets(Dataset& data) {
  constexpr size_t kLeastRows = 20;
  constexpr size_t kMostRows = 2000;
  constexpr double kAlmostExactly = 0.999;
  const Rows rows = data.train.thinned_to(kMostRows);
  if (rows.input_count < 2 || rows.size() < kLeastRows) return;
  const auto ranks = [&](double (Rows::*cell)(size_t, size_t) const, size_t column) {
    std::vector<double> values(rows.size());
    for (size_t row = 0; row < values.size(); ++row) values[row] = (rows.*cell)(row, column);
    return mean_ranks(values);
  };
  for (size_t target = 0; target < rows.target_count; ++target) {
    const std::vector<double> of_target = ranks(&Rows::target, target);
    for (size_t input = 0; input < rows.input_count; ++input) {
      if (std::abs(correlation(ranks(&Rows::input, input), of_target)) < kAlmostExactly) continue;
      data.notes.push_back(fmt::format(
          "The input {} alone gives {} almost exactly. If it is the target in other units, the "
          "error says nothing: leave it out of data.inputs.",
          in_quotes(data.columns.input_name(input)), in_quotes(data.columns.target_name(target))));
    }
  }
}

// For a split that leaves equal inputs where they are.
void note_repeats(Dataset& data) {
  const size_t repeats = count_repeats(data.test, data.train);
  if (repeats == 0) return;
  data.notes.push_back(
      repeats == data.test.size()
          ? "The test only repeats the inputs of the training rows, so its error says nothing of "
            "other inputs."
          : fmt::format("{} of the {} test rows repeat the inputs of a training row.", repeats,
                        data.test.size()));
}

void hold_out_test(Dataset& data, const DataSection& section, const std::string& time_column) {
  if (data.train.size() < kFifths) {
    throw InputError(section.train.string(),
                     fmt::format("a fifth of the rows is kept for the test, and there are only {}",
                                 data.train.size()),
                     "Add rows, or name a test table in data.test");
  }
  const SplitRows rows = split_rows(data.train, section.split, time_column);
  data.split = rows.split;
  data.test = data.train.where([&](size_t row) { return rows.fifths[row] == kLastFifth; });
  data.train = data.train.where([&](size_t row) { return rows.fifths[row] != kLastFifth; });
}

}  // namespace

void check_column_count(const char* key, size_t count, size_t most) {
  if (count <= most) return;
  throw core::SettingError(
      key, fmt::format("there are {} columns, and a network takes {} at most; list the ones to use",
                       count, most));
}

Split given_test(const DataSection& data, bool in_blocks) {
  return {"given",
          data.test.empty() ? "the test rows are the generator's own"
                            : fmt::format("the test rows are in {}", data.test.filename().string()),
          in_blocks};
}

Columns columns_of(const table::Table& table, const table::ColumnChoice& choice) {
  Columns columns{table.has_header, {}, choice.inputs, choice.targets};
  for (const table::Column& each : table.columns) columns.names.push_back(each.name);
  return columns;
}

Rows rows_of(const table::Table& table, const table::ColumnChoice& choice) {
  const auto by_row = [&](const std::vector<size_t>& columns) {
    std::vector<double> values;
    values.reserve(table.rows() * columns.size());
    for (size_t row = 0; row < table.rows(); ++row) {
      for (const size_t column : columns) values.push_back(table.columns[column].values[row]);
    }
    return values;
  };
  return {choice.inputs.size(), choice.targets.size(), by_row(choice.inputs),
          by_row(choice.targets)};
}

table::ColumnChoice find_columns(const table::Table& table, const Columns& columns,
                                 const std::filesystem::path& source, bool with_targets) {
  table::Table original{source, columns.has_header, {}, {}, {}};
  table::ColumnChoice choice{columns.inputs, {}, {}};
  if (with_targets) choice.targets = columns.targets;
  // New rows often come as the inputs alone.
  const bool inputs_alone = !with_targets && table.columns.size() == columns.inputs.size();
  for (size_t column = 0; column < columns.names.size(); ++column) {
    const auto input = std::find(columns.inputs.begin(), columns.inputs.end(), column);
    if (input != columns.inputs.end()) {
      choice.inputs[input - columns.inputs.begin()] = original.columns.size();
    } else if (inputs_alone) {
      continue;
    }
    original.columns.emplace_back().name = columns.names[column];
  }
  return table::match_columns(table, original, choice);
}

Dataset load_dataset(const Scenario& scenario) try {
  const DataSection& data = scenario.data;
  for (const auto& [key, place] : scenario.places) {
    if (key.rfind("control.", 0) != 0) continue;
    throw core::SettingError(key, "[control] needs a control.plant, and is for `cmacsim run`");
  }
  check_source(data);
  const bool generated = !data.generator.empty();
  GeneratedTable source =
      generated ? generate(data) : GeneratedTable{table::read_table(data.train, data.missing), {}};
  if (!data.test.empty()) source.test = table::read_table(data.test, data.missing);
  if (scenario.series.active()) return series_dataset(scenario, source);
  table::ColumnChoice choice = chosen_columns(scenario, source.table, source.targets);
  check_column_count("data.inputs", choice.inputs.size(), cmac::kMaxInputs);
  check_column_count("data.targets", choice.targets.size(), cmac::kMaxOutputs);
  if (!generated) skip_unusable_rows(source.table, choice, data);
  // A curve over time alone can only be filled in, so it is tested like any sweep.
  const bool is_log = choice.time_column && choice.inputs != std::vector{*choice.time_column};
  const std::string time_column =
      is_log && !generated ? source.table.columns[*choice.time_column].name : "";

  Dataset dataset{
      columns_of(source.table, choice), rows_of(source.table, choice), {}, choice.notes};
  if (source.test) {
    table::ColumnChoice matched = table::match_columns(*source.test, source.table, choice);
    if (!data.test.empty()) skip_unusable_rows(*source.test, matched, data);
    dataset.test = rows_of(*source.test, matched);
    dataset.notes.insert(dataset.notes.end(), matched.notes.begin(), matched.notes.end());
    dataset.split =
        given_test(data, data.split ? data.split == SplitRule::kTail : !time_column.empty());
  } else {
    source = {};  // lowers the peak of memory
    hold_out_test(dataset, data, time_column);
  }
  if (!generated || !data.test.empty()) {
    note_repeats(dataset);
    note_copies_of_targets(dataset);
  }
  return dataset;
} catch (const core::SettingError& error) {
  throw scenario.locate(error);
}

}  // namespace cmacsim
