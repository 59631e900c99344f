#include "table/column_kind.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "table/cell.hpp"
#include "table/text.hpp"

namespace cmacsim::table {
namespace {

using Values = std::vector<double>;

// Below this, a pattern in the values alone says little.
constexpr std::size_t kRowsForPattern = 8;

bool is_whole(double value) { return value == std::floor(value); }

bool is_ordered(const Values& values) {
  return std::is_sorted(values.begin(), values.end()) ||
         std::is_sorted(values.rbegin(), values.rend());
}

bool rises(const Values& values) {
  return values.size() >= kRowsForPattern &&
         std::adjacent_find(values.begin(), values.end(), std::greater_equal<>()) == values.end();
}

// Whether the values are consecutive whole numbers: in any order if they start at 0 or 1.
bool counts_rows(const Values& values) {
  const double least = *std::min_element(values.begin(), values.end());
  if (!is_whole(least) || (least != 0 && least != 1 && !is_ordered(values))) return false;
  std::vector<bool> seen(values.size());
  for (const double value : values) {
    const double offset = value - least;
    if (!is_whole(offset) || offset >= static_cast<double>(seen.size())) return false;
    if (seen[static_cast<std::size_t>(offset)]) return false;
    seen[static_cast<std::size_t>(offset)] = true;
  }
  return true;
}

// Unix times from 2001 to 2096, in seconds down to nanoseconds.
bool are_unix_times(const Values& values) {
  const auto [least, most] = std::minmax(values.front(), values.back());
  for (const double unit : {1.0, 1e3, 1e6, 1e9}) {
    if (least >= 1e9 * unit && most < 4e9 * unit) return is_ordered(values);
  }
  return false;
}

// The folded name without its unit: "time" from "Time (s)".
std::string stem_of(const std::string& name) {
  const std::string text = folded(name);
  return std::string(trimmed(std::string_view(text).substr(0, text.find_first_of("([/"))));
}

bool names_row_number(std::string_view stem) {
  return is_one_of(stem, {"id", "idx", "index", "row", "row number", "no", "no.", "nr", "#",
                          "sample", "unnamed: 0"}) ||
         (stem.size() > 3 && stem.substr(stem.size() - 3) == " id");
}

// A plain time may be a duration that matters, so it counts only while it keeps the rows' order.
bool names_time_stamp(std::string_view stem, const Values& values) {
  const std::string_view word = stem.substr(0, stem.find(' '));
  return is_one_of(word, {"timestamp", "date", "datetime"}) || stem == "time stamp" ||
         (is_one_of(word, {"time", "elapsed"}) && is_ordered(values)) ||
         (stem == "t" && rises(values));
}

bool are_distinct_whole_numbers(Values values) {
  if (!std::all_of(values.begin(), values.end(), is_whole)) return false;
  std::sort(values.begin(), values.end());
  return std::adjacent_find(values.begin(), values.end()) == values.end();
}

ColumnKind kind_of_unusable(const Column& column, const BadCell& bad, std::size_t rows) {
  if (column.text_cells > column.number_cells) {
    return is_decorated_number(bad.text) ? ColumnKind::kMeasurement : ColumnKind::kText;
  }
  // Such as a sampling period, given once beside the first row.
  const bool nearly_empty =
      column.number_cells * 20 <= rows || (column.number_cells == 1 && rows >= kRowsForPattern);
  return nearly_empty ? ColumnKind::kEmpty : ColumnKind::kMeasurement;
}

}  // namespace

ColumnKind kind_of(const Table& table, std::size_t index) {
  const Column& column = table.columns[index];
  if (column.first_bad) return kind_of_unusable(column, *column.first_bad, table.rows());
  const Values& values = column.values;
  if (std::adjacent_find(values.begin(), values.end(), std::not_equal_to<>()) == values.end()) {
    return ColumnKind::kConstant;
  }
  const std::string stem = stem_of(column.name);
  const bool has_pattern = values.size() >= kRowsForPattern;
  if (names_time_stamp(stem, values) || (has_pattern && are_unix_times(values))) {
    return ColumnKind::kTimeStamp;
  }
  // pandas and R leave the name of their first column, the index, empty.
  const bool named_as_index = names_row_number(stem) || (table.has_header && stem == "column 1");
  if ((named_as_index && are_distinct_whole_numbers(values)) ||
      (has_pattern && counts_rows(values))) {
    return ColumnKind::kRowNumber;
  }
  return ColumnKind::kMeasurement;
}

std::string_view describe(ColumnKind kind) {
  switch (kind) {
    case ColumnKind::kText:
      return "holds text";
    case ColumnKind::kEmpty:
      return "is empty or nearly so";
    case ColumnKind::kConstant:
      return "has the same value in every row";
    case ColumnKind::kRowNumber:
      return "looks like a row number";
    case ColumnKind::kTimeStamp:
      return "looks like a time stamp";
    case ColumnKind::kMeasurement:
      break;
  }
  return "holds numbers";
}

bool may_be_identifier(const Column& column) {
  std::string words;
  char last = ' ';
  for (const char letter : column.name) {
    if (last >= 'a' && last <= 'z' && letter >= 'A' && letter <= 'Z') words += ' ';
    words += last = letter;
  }
  const std::string stem = stem_of(words);
  const std::string_view word = std::string_view(stem).substr(stem.find_last_of(" _-") + 1);
  return is_one_of(word, {"id", "uid", "identifier", "key", "no", "no.", "nr", "num", "number",
                          "serial", "serialno", "sn"}) &&
         column.values.size() >= kRowsForPattern && are_distinct_whole_numbers(column.values);
}

bool rises_throughout(const Column& column) { return rises(column.values); }

}  // namespace cmacsim::table
