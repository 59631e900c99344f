#include "table/column_kind.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include "support/text.hpp"
#include "table/cell.hpp"
#include "table/time_order.hpp"

namespace cmacsim::table {
namespace {

using Values = std::vector<double>;

// Below this, a pattern in the values alone says little.
constexpr std::size_t kRowsForPattern = 8;

bool is_whole(double value) { return value == std::floor(value); }

Values present_values(const Column& column) {
  Values values;
  values.reserve(column.values.size());
  std::copy_if(column.values.begin(), column.values.end(), std::back_inserter(values),
               [](double value) { return !std::isnan(value); });
  return values;
}

bool is_constant(const Values& values) {
  return std::adjacent_find(values.begin(), values.end(), std::not_equal_to<>()) == values.end();
}

Direction direction_of(const Values& values) {
  Trend trend;
  for (const double value : values) {
    if (!std::isnan(value)) trend.add(value);
  }
  return trend.direction();
}

bool is_ordered(const Values& values) {
  return std::is_sorted(values.begin(), values.end()) ||
         std::is_sorted(values.rbegin(), values.rend());
}

bool rises(const Values& values) {
  return values.size() >= kRowsForPattern &&
         std::adjacent_find(values.begin(), values.end(), std::greater_equal<>()) == values.end();
}

// Whether the values are consecutive whole numbers: in any order if they start at 0 or 1.
bool counts_rows(const Values& values, std::size_t rows) {
  const double least = *std::min_element(values.begin(), values.end());
  if (!is_whole(least) || (least != 0 && least != 1 && !is_ordered(values))) return false;
  std::vector<bool> seen(rows);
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
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  for (const double unit : {1.0, 1e3, 1e6, 1e9}) {
    if (*least >= 1e9 * unit && *most < 4e9 * unit) return direction_of(values) != Direction::kNone;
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
                          "sample", "record", "scan", "unnamed: 0"}) ||
         ends_with(stem, " id");
}

// Whether the column holds each value while another goes through the same settings again.
bool is_outer_loop(const Table& table, const Column& outer) {
  const Values& values = outer.values;
  const std::size_t period =
      std::adjacent_find(values.begin(), values.end(), std::not_equal_to<>()) - values.begin() + 1;
  if (period < 2 || 2 * period > values.size()) return false;
  return std::any_of(table.columns.begin(), table.columns.end(), [period](const Column& inner) {
    return !is_constant(inner.values) &&
           std::equal(inner.values.begin() + period, inner.values.end(), inner.values.begin());
  });
}

// `values` are those of the column that are present.
bool is_time_stamp(const Table& table, const Column& column, const Values& values) {
  const std::string stem = stem_of(column.name);
  const std::string_view word = std::string_view(stem).substr(0, stem.find(' '));
  if (is_one_of(word, {"timestamp", "date", "datetime"}) || stem == "time stamp" ||
      (values.size() >= kRowsForPattern && are_unix_times(values))) {
    return true;
  }
  // A plain time may be a duration that matters, so it counts only while it keeps the rows' order.
  const bool is_time_axis =
      is_unit_of_time(column.unit) && is_one_of(stem, {"x", "x axis", "t", "source", "column 1"});
  // LabVIEW gives its time axis this very name.
  if (is_one_of(word, {"time", "elapsed", "zeit"}) || is_time_axis || column.name == "X_Value") {
    return is_ordered(values) && !is_outer_loop(table, column);
  }
  return is_one_of(stem, {"t", "in s", "sec", "secs", "second", "seconds", "ms", "millis", "micros",
                          "uptime", "relative time", "sample time", "test time"}) &&
         rises(values);
}

bool are_distinct_whole_numbers(Values values) {
  if (!std::all_of(values.begin(), values.end(), is_whole)) return false;
  std::sort(values.begin(), values.end());
  return std::adjacent_find(values.begin(), values.end()) == values.end();
}

// Such as a sampling period, given once beside the first row.
bool is_nearly_empty(std::size_t numbers, std::size_t rows) {
  return numbers * 20 <= rows || (numbers == 1 && rows >= kRowsForPattern);
}

bool is_named_as_identifier(const Column& column) {
  std::string words;
  char last = ' ';
  for (const char letter : column.name) {
    if (last >= 'a' && last <= 'z' && letter >= 'A' && letter <= 'Z') words += ' ';
    words += last = letter;
  }
  const std::string stem = stem_of(words);
  const std::string_view word = std::string_view(stem).substr(stem.find_last_of(" _-") + 1);
  return is_one_of(word, {"id", "uid", "identifier", "key", "no", "no.", "nr", "num", "number",
                          "serial", "serialno", "sn"});
}

bool holds_names(const Column& column, std::size_t rows) {
  constexpr std::size_t kRowsForEach = 5;
  constexpr std::size_t kLongestName = 40;
  if (!column.labelling || is_named_as_identifier(column) ||
      is_one_of(stem_of(column.name),
                {"comment", "comments", "note", "notes", "remark", "remarks", "description"}))
    return false;
  const Labels& labels = column.labelling->labels;
  const auto is_no_name = [](const std::string& label) {
    const bool leads_with_letter =
        !label.empty() && std::isalpha(static_cast<unsigned char>(label[0])) != 0;
    return label.size() > kLongestName || is_written_time(label) ||
           (!leads_with_letter && !holds_number(label) && is_decorated_number(label));
  };
  return labels.size() > 1 && labels.size() * kRowsForEach <= rows &&
         2 * column.labelling->gaps < rows &&
         std::none_of(labels.begin(), labels.end(), is_no_name);
}

ColumnKind kind_of_unusable(const Column& column, const BadCell& bad, std::size_t rows) {
  // Tektronix lists its settings, numbers and text, beside the first rows.
  if (is_nearly_empty(column.number_cells + column.text_cells, rows)) return ColumnKind::kEmpty;
  if (column.text_cells > column.number_cells) {
    if (holds_names(column, rows)) return ColumnKind::kNames;
    return is_decorated_number(bad.text) ? ColumnKind::kMeasurement : ColumnKind::kText;
  }
  return is_nearly_empty(column.number_cells, rows) ? ColumnKind::kEmpty : ColumnKind::kMeasurement;
}

}  // namespace

ColumnKind kind_of(const Table& table, std::size_t index) {
  const Column& column = table.columns[index];
  if (column.first_bad) return kind_of_unusable(column, *column.first_bad, table.rows());
  const Values values = present_values(column);
  if (is_nearly_empty(values.size(), table.rows())) return ColumnKind::kEmpty;
  if (is_constant(values)) return ColumnKind::kConstant;
  if (is_time_stamp(table, column, values)) return ColumnKind::kTimeStamp;
  const std::string stem = stem_of(column.name);
  const bool has_pattern = values.size() >= kRowsForPattern;
  // pandas and R leave the name of their first column, the index, empty.
  const bool named_as_index = names_row_number(stem) || (table.has_header && stem == "column 1");
  if ((named_as_index && are_distinct_whole_numbers(values)) ||
      (has_pattern && counts_rows(values, table.rows()))) {
    return ColumnKind::kRowNumber;
  }
  return ColumnKind::kMeasurement;
}

void find_time_column(const Table& table, ColumnChoice& choice) {
  for (std::size_t i = 0; i < table.columns.size() && !choice.time_column; ++i) {
    const Column& column = table.columns[i];
    const Direction direction =
        column.usable() ? direction_of(column.values) : column.written_times;
    const ColumnKind kind = column.usable() ? ColumnKind::kTimeStamp : ColumnKind::kText;
    if (direction == Direction::kNone || kind_of(table, i) != kind) continue;
    choice.time_column = i;
    choice.is_newest_first = direction == Direction::kFalling;
  }
}

std::string_view describe(ColumnKind kind) {
  constexpr std::string_view kPhrases[] = {"holds numbers",
                                           "holds text",
                                           "is empty or nearly so",
                                           "has the same value in every row",
                                           "looks like a row number",
                                           "looks like a time stamp",
                                           "holds names"};
  return kPhrases[static_cast<std::size_t>(kind)];
}

bool may_be_identifier(const Column& column) {
  return is_named_as_identifier(column) && column.values.size() >= kRowsForPattern &&
         are_distinct_whole_numbers(present_values(column));
}

bool rises_throughout(const Column& column) { return rises(present_values(column)); }

}  // namespace cmacsim::table
