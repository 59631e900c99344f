#include "cmacsim/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/generators.hpp"
#include "cmacsim/series.hpp"
#include "cmacsim/weights_file.hpp"

namespace cmacsim {
namespace {

constexpr size_t kTestEvery = 5;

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

Dataset noting_seen_test_rows(Dataset dataset, const DataSection& data) {
  if (!data.test.empty() && dataset.test.inputs == dataset.train.inputs &&
      dataset.test.targets == dataset.train.targets) {
    dataset.notes.emplace_back(
        "data.test holds the training rows, so the test error says nothing of new rows. Leave it "
        "out to hold some back.");
  }
  return dataset;
}

}  // namespace

Rows Rows::where(const std::function<bool(size_t)>& keep) const {
  Rows kept{input_count, target_count};
  for (size_t row = 0; row < size(); ++row) {
    if (!keep(row)) continue;
    std::copy_n(inputs.data() + row * input_count, input_count, std::back_inserter(kept.inputs));
    std::copy_n(targets.data() + row * target_count, target_count,
                std::back_inserter(kept.targets));
  }
  return kept;
}

void check_column_count(const char* key, size_t count, size_t most) {
  if (count <= most) return;
  throw core::SettingError(
      key, fmt::format("there are {} columns, and a network takes {} at most; list the ones to use",
                       count, most));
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
  GeneratedTable source =
      data.generator.empty() ? GeneratedTable{table::read_table(data.train), {}} : generate(data);
  if (!data.test.empty()) source.test = table::read_table(data.test);
  if (scenario.series.active())
    return noting_seen_test_rows(
        series_dataset(scenario, source.table, source.test, source.targets), data);
  const table::ColumnChoice choice = chosen_columns(scenario, source.table, source.targets);
  check_column_count("data.inputs", choice.inputs.size(), cmac::kMaxInputs);
  check_column_count("data.targets", choice.targets.size(), cmac::kMaxOutputs);

  Dataset dataset{
      columns_of(source.table, choice), rows_of(source.table, choice), {}, choice.notes};
  if (source.test) {
    const table::Table& test = *source.test;
    const table::ColumnChoice matched = table::match_columns(test, source.table, choice);
    dataset.test = rows_of(test, matched);
    dataset.notes.insert(dataset.notes.end(), matched.notes.begin(), matched.notes.end());
    return noting_seen_test_rows(std::move(dataset), data);
  }
  if (dataset.train.size() < kTestEvery) {
    throw InputError(data.train.string(),
                     fmt::format("every fifth row is kept for the test, and there are only {}",
                                 dataset.train.size()),
                     "Add rows, or name a test table in data.test");
  }
  source = {};  // lowers the peak of memory
  dataset.test = dataset.train.where([](size_t row) { return (row + 1) % kTestEvery == 0; });
  dataset.train = dataset.train.where([](size_t row) { return (row + 1) % kTestEvery != 0; });
  return dataset;
} catch (const core::SettingError& error) {
  throw scenario.locate(error);
}

}  // namespace cmacsim
