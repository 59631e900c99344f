#include "cmacsim/data/table_dataset.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cmacsim/data/cleaning.hpp"
#include "cmacsim/data/input_ranking.hpp"
#include "cmacsim/data/ranks.hpp"
#include "support/json.hpp"
#include "support/shell_word.hpp"
#include "support/text.hpp"
#include "table/labels.hpp"

namespace cmacsim {
namespace {

table::ColumnChoice chosen_columns(const Scenario& scenario, const GeneratedTable& source,
                                   const Columns* trained) {
  const DataSection& data = scenario.data;
  const table::Table& table = source.table;
  const auto saved = [&] { return find_columns(table, *trained, scenario.training.resume, true); };
  if (trained != nullptr && data.inputs.empty() && data.targets.empty()) return saved();
  std::vector<std::string> inputs = data.inputs;
  // A generator's other targets do not become inputs when only some are asked for.
  for (size_t i = 0; data.inputs.empty() && !source.targets.empty() &&
                     i < table.columns.size() - source.targets.size();
       ++i) {
    inputs.push_back(table.columns[i].name);
  }
  const std::vector<std::string>& targets = data.targets.empty() ? source.targets : data.targets;
  // Resumed weights know which columns are named.
  std::vector<std::string> named = data.categories;
  if (data.classes) named.insert(named.end(), targets.begin(), targets.end());
  if (trained != nullptr) {
    named.clear();
    for (const size_t column : saved().named) named.push_back(columns_of(table, {}).key_of(column));
  }
  table::ColumnChoice choice = table::choose_columns(table, inputs, targets, false, named);
  const size_t target = choice.targets[0];
  if (data.classes && trained == nullptr &&
      std::count(choice.named.begin(), choice.named.end(), target) == 0)
    choice.named.push_back(target);
  refuse_if(
      trained != nullptr && (saved().inputs != choice.inputs || saved().targets != choice.targets),
      "training.resume",
      "these weights were trained on other columns; leave out data.inputs and data.targets");
  return choice;
}

// Most often it is the target in other units, and then the fit says nothing.
void note_copies_of_targets(Dataset& data) {
  constexpr size_t kLeastRows = 20;
  constexpr size_t kMostRows = 2000;
  constexpr double kAlmostExactly = 0.999;
  const Rows& rows = data.train;
  if (rows.input_count < 2 || rows.size() < kLeastRows || rows.classes != 0) return;
  for (size_t target = 0; target < rows.target_count; ++target) {
    const std::vector<double> of_target =
        mean_ranks(column_of(rows.targets, target, rows.target_count, kMostRows));
    for (size_t input = 0; input < rows.input_count; ++input) {
      const auto of_input = mean_ranks(column_of(rows.inputs, input, rows.input_count, kMostRows));
      if (std::abs(correlation(of_input, of_target)) < kAlmostExactly) continue;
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

void note_lone_names(const table::Table& table, size_t index, std::vector<std::string>& notes) {
  const table::Column& column = table.columns[index];
  std::vector<size_t> rows(column.labels.size());
  for (const double value : column.values) ++rows[value];
  const auto is_lone = [&](double value) { return rows[value] == 1; };
  const auto first = std::find_if(column.values.begin(), column.values.end(), is_lone);
  if (first == column.values.end()) return;
  notes.push_back(fmt::format(
      "Names that only one row has in {}: {}, the first {} on line {}. Check their spelling.",
      in_quotes(column.name), std::count(rows.begin(), rows.end(), 1),
      in_quotes(column.labels[*first]), table.lines[first - column.values.begin()]));
}

// Numbers its categories and classes, and skips the rows that cannot be used.
Dataset all_rows(const DataSection& data, table::Table& table, table::ColumnChoice& choice,
                 const Columns* trained) {
  check_target_count(choice.targets.size());
  if (trained != nullptr) {
    match_labels(table, choice, *trained);
  } else {
    for (const size_t column : choice.named)
      table::number_by_labels(table, column, table::labels_in(table, column));
  }
  for (const size_t column : choice.targets) {
    const size_t classes = table.columns[column].labels.size();
    const std::string name = in_quotes(table.columns[column].name);
    refuse_if(classes != 0 && choice.targets.size() > 1, "data.targets",
              name + " holds classes, so it must be the only target");
    refuse_if(classes == 1, "data.targets",
              name + " holds only one class; give rows of at least two");
    refuse_if(classes > cmac::kMaxClasses, "data.targets",
              fmt::format("{} holds {} classes, and a network takes {} at most; group them, or "
                          "choose another target",
                          name, classes, cmac::kMaxClasses));
  }
  if (data.generator.empty()) skip_unusable_rows(table, choice, data);
  for (const size_t column : choice.named) note_lone_names(table, column, choice.notes);
  Dataset dataset{columns_of(table, choice), rows_of(table, choice), {}};
  dataset.notes = choice.notes;
  return dataset;
}

void encode_classes(Dataset& data, const Columns* trained) {
  const size_t count = data.columns.classes().size();
  if (count == 0) return;
  std::vector<size_t> rows(count);
  size_t changes = 0;
  for (size_t row = 0; row < data.train.size(); ++row) {
    ++rows[data.train.targets[row]];
    changes += row != 0 && data.train.targets[row] != data.train.targets[row - 1];
  }
  // Rows that are sorted by class are alike for that reason.
  data.split.maybe_log &= changes >= count;
  uint32_t& usual = data.columns.usual_class;
  usual = trained != nullptr ? trained->usual_class
                             : std::max_element(rows.begin(), rows.end()) - rows.begin();
  for (Rows* side : {&data.train, &data.test}) side->encode_classes(count, usual);
}

void check_input_count(const Dataset& data, bool is_from_file) {
  if (data.train.input_count <= cmac::kMaxInputs) return;
  std::vector<std::string> shares;
  Json keys;
  for (const auto [input, share] : rank_inputs(data.train, cmac::kMaxInputs)) {
    shares.push_back(
        fmt::format("{} {:.1f}%", in_quotes(data.columns.input_name(input)), 100 * share));
    keys.push_back(data.columns.key_of(data.columns.inputs[input]));
  }
  const std::string remedy = is_from_file
                                 ? fmt::format("To take them all, add --set {} to the command",
                                               in_single_quotes("data.inputs=" + json_text(keys)))
                                 : "Keep some or all of those";
  throw core::SettingError(
      "data.inputs",
      fmt::format(
          "there are {} columns, and a network takes {} at most. On the training rows, these in "
          "turn explain most of the target's variance: {}. Fewer often learn better. {}",
          data.train.input_count, cmac::kMaxInputs, fmt::join(shares, ", "), remedy));
}

}  // namespace

void check_target_count(size_t count) {
  refuse_if(
      count > cmac::kMaxOutputs, "data.targets",
      fmt::format("there are {} columns, and a network takes {} at most; list the ones to use",
                  count, cmac::kMaxOutputs));
}

Split given_test(const DataSection& data, bool in_blocks) {
  return {"given",
          data.test.empty() ? "the test rows are the generator's own"
                            : fmt::format("the test rows are in {}", data.test.filename().string()),
          in_blocks};
}

Dataset table_dataset(const Scenario& scenario, GeneratedTable source, const Columns* trained) {
  const DataSection& data = scenario.data;
  const bool generated = !data.generator.empty();
  table::ColumnChoice choice = chosen_columns(scenario, source, trained);
  Dataset dataset = all_rows(data, source.table, choice, trained);
  // A curve over time alone can only be filled in, so it is tested like any sweep.
  const bool is_log =
      !generated && choice.time_column && choice.inputs != std::vector{*choice.time_column};
  const std::string time_column = is_log ? source.table.columns[*choice.time_column].name : "";
  if (source.test) {
    table::ColumnChoice matched = table::match_columns(*source.test, source.table, choice);
    match_labels(*source.test, matched, dataset.columns);
    if (!data.test.empty()) skip_unusable_rows(*source.test, matched, data);
    dataset.test = rows_of(*source.test, matched);
    dataset.notes.insert(dataset.notes.end(), matched.notes.begin(), matched.notes.end());
    dataset.split =
        given_test(data, data.split == SplitRule::kAuto ? is_log : data.split == SplitRule::kTail);
  } else {
    source = {};  // lowers the peak of memory
    hold_out_test(dataset, data, time_column);
  }
  encode_classes(dataset, trained);
  check_input_count(dataset, true);
  if (!generated || !data.test.empty()) {
    note_repeats(dataset);
    note_copies_of_targets(dataset);
  }
  return dataset;
}

Dataset training_dataset(const Scenario& scenario, table::Table table, table::ColumnChoice choice) {
  Dataset dataset = all_rows(scenario.data, table, choice, nullptr);
  dataset.split.in_blocks = scenario.data.split == SplitRule::kTail;
  encode_classes(dataset, nullptr);
  check_input_count(dataset, false);
  dataset.statistics = statistics_of(dataset.train);
  return dataset;
}

}  // namespace cmacsim
