#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "table/table.hpp"

namespace cmacsim::table {
namespace {

template <typename Value>
void erase_rows(std::vector<Value>& values, const std::vector<bool>& erased) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!erased[row]) values[kept++] = values[row];
  }
  values.resize(kept);
}

}  // namespace

std::vector<bool> find_missing_rows(const Table& table, const ColumnChoice& choice) {
  std::vector<bool> missing(table.rows());
  for (const std::size_t index : choice.all()) {
    const std::vector<double>& values = table.columns[index].values;
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (std::isnan(values[row])) missing[row] = true;
    }
  }
  return missing;
}

void drop_missing_rows(Table& table, ColumnChoice& choice) {
  const std::vector<bool> missing = find_missing_rows(table, choice);
  const std::size_t count = std::count(missing.begin(), missing.end(), true);
  if (count == 0) return;
  if (count == table.rows()) {
    throw InputError(table.path.string(), "every row has a missing value in a chosen column",
                     "Check data.missing, or choose other columns with data.inputs and "
                     "data.targets");
  }
  const std::size_t first = std::find(missing.begin(), missing.end(), true) - missing.begin();
  choice.notes.push_back(fmt::format(
      "Skipped {} of the {} rows of {} for a missing value, {}on line {}.", count, table.rows(),
      table.path.filename().string(), count > 1 ? "the first " : "", table.lines[first]));
  for (Column& column : table.columns) erase_rows(column.values, missing);
  erase_rows(table.lines, missing);
}

}  // namespace cmacsim::table
