#include "cmacsim/data/dataset.hpp"

#include <algorithm>

#include "table/csv_writer.hpp"

namespace cmacsim {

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

void write_predictions(std::ostream& out, const Columns& columns, const Rows& rows,
                       const std::vector<double>& predictions) {
  const size_t outputs = columns.targets.size();
  table::CsvWriter csv(out);
  for (size_t i = 0; i < rows.input_count; ++i) csv.text(columns.input_name(i));
  for (size_t i = 0; i < rows.target_count; ++i) csv.text(columns.target_name(i));
  for (size_t i = 0; i < outputs; ++i) csv.text("predicted " + columns.target_name(i));
  csv.end_row();
  for (size_t row = 0; row < rows.size(); ++row) {
    const auto write = [&](const std::vector<double>& values, size_t count) {
      for (size_t i = 0; i < count; ++i) csv.number(values[row * count + i]);
    };
    write(rows.inputs, rows.input_count);
    write(rows.targets, rows.target_count);
    write(predictions, outputs);
    csv.end_row();
  }
}

}  // namespace cmacsim
