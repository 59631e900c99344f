#include "cmacsim/data/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "table/csv_writer.hpp"
#include "table/labels.hpp"

namespace cmacsim {

std::string Columns::key_of(size_t column) const {
  const bool unique = std::count(names.begin(), names.end(), names[column]) == 1;
  return has_header && unique ? names[column] : std::to_string(column + 1);
}

const table::Labels& Columns::labels_of(size_t column) const {
  static const table::Labels kNone;
  const auto found = labels.find(column);
  return found == labels.end() ? kNone : found->second;
}

std::string Columns::output_name(size_t output) const {
  if (classes().empty()) return target_name(output);
  return classes().size() == output_count()
             ? target_name(0) + ": " + classes()[output]
             : fmt::format("{}, output {}", target_name(0), output + 1);
}

Columns columns_of(const table::Table& table, const table::ColumnChoice& choice) {
  Columns columns{table.has_header, {}, choice.inputs, choice.targets};
  for (const table::Column& each : table.columns) columns.names.push_back(each.name);
  for (const size_t column : choice.named) columns.labels[column] = table.columns[column].labels;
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
    original.columns.back().labels = columns.labels_of(column);
  }
  return table::match_columns(table, original, choice);
}

void match_labels(table::Table& table, const table::ColumnChoice& choice, const Columns& columns) {
  const auto match = [&](const std::vector<size_t>& found, const std::vector<size_t>& trained) {
    for (size_t i = 0; i < found.size(); ++i) {
      const table::Labels& labels = columns.labels_of(trained[i]);
      if (!labels.empty()) table::number_by_labels(table, found[i], labels);
    }
  };
  match(choice.inputs, columns.inputs);
  match(choice.targets, columns.targets);
}

void write_predictions(std::ostream& out, const Columns& columns, const Rows& rows,
                       const std::vector<double>& predictions) {
  const size_t outputs = columns.output_count();
  const bool has_targets = rows.target_count != 0;
  table::CsvWriter csv(out);
  for (size_t i = 0; i < rows.input_count; ++i) csv.text(columns.input_name(i));
  for (size_t i = 0; has_targets && i < columns.targets.size(); ++i)
    csv.text(columns.target_name(i));
  for (size_t i = 0; i < columns.targets.size(); ++i)
    csv.text("predicted " + columns.target_name(i));
  csv.end_row();
  const auto write = [&](double value, const table::Labels& labels) {
    if (labels.empty() || std::isnan(value)) return void(csv.number(value));
    const table::Cell cell = table::parse_cell(labels.at(value));
    cell.kind == table::CellKind::kNumber ? csv.number(cell.value) : csv.text(labels[value]);
  };
  const auto write_outputs = [&](const double* values) {
    const table::Labels& classes = columns.classes();
    if (!classes.empty())
      return write(
          std::isnan(*values) ? NAN : cmac::class_of(values, classes.size(), columns.usual_class),
          classes);
    for (size_t i = 0; i < outputs; ++i) csv.number(values[i]);
  };
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t i = 0; i < rows.input_count; ++i) write(rows.input(row, i), columns.categories(i));
    if (has_targets) write_outputs(&rows.targets[row * outputs]);
    write_outputs(&predictions[row * outputs]);
    csv.end_row();
  }
}

}  // namespace cmacsim
