#include "table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "support/text.hpp"
#include "table/columns.hpp"
#include "table/csv_writer.hpp"
#include "table/header.hpp"
#include "table/time_order.hpp"

namespace cmacsim::table {
namespace {

using Records = std::vector<Record>;

// A marker such as OVER stands for a number, so a row of them is not a header.
Record with_markers_as_nan(const Record& record, const MissingMarkers& markers) {
  Record result = record;
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (markers.has_text(record[i]) && parse_cell(record[i]).kind == CellKind::kText) {
      result.replace(i, "NaN");
    }
  }
  return result;
}

// The rows that hold a number and have the commonest width; of equally common ones, the widest.
std::vector<const Record*> typical_rows(const Records& records) {
  std::map<std::size_t, std::vector<const Record*>> by_width;
  for (const Record& record : records) {
    for (std::size_t i = 0; i < record.size() && !record.comment; ++i) {
      if (!holds_number(record[i])) continue;
      by_width[record.size()].push_back(&record);
      break;
    }
  }
  std::vector<const Record*> typical;
  for (const auto& [width, rows] : by_width) {
    if (rows.size() >= typical.size()) typical = rows;
  }
  return typical;
}

// The columns that hold numbers in at least half of the rows.
std::vector<std::size_t> numeric_columns(const std::vector<const Record*>& rows) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; !rows.empty() && i < rows.front()->size(); ++i) {
    const std::size_t numbers = std::count_if(
        rows.begin(), rows.end(), [i](const Record* row) { return holds_number((*row)[i]); });
    if (2 * numbers >= rows.size()) columns.push_back(i);
  }
  return columns;
}

struct Tally {
  std::size_t numbers = 0;
  std::size_t texts = 0;
  std::size_t missing = 0;  // Cells such as NA. A dash is not counted: rows of units have them too.
};

Tally tally(const Record& record, const std::vector<std::size_t>& columns) {
  Tally result;
  for (const std::size_t i : columns) {
    result.numbers += holds_number(record[i]) ? 1 : 0;
    const CellKind kind = parse_cell(record[i]).kind;
    result.texts += kind == CellKind::kText ? 1 : 0;
    result.missing += kind == CellKind::kMissing && !is_one_of(record[i], {"", "-"}) ? 1 : 0;
  }
  return result;
}

bool is_damaged_row(const Records& records, std::size_t index,
                    const std::vector<std::size_t>& numeric) {
  // Above predictions, the other names may be numbers, as an oscilloscope's channels are.
  if (starts_with(records[index][numeric.back()], kPredictedPrefix)) return false;
  const Tally cells = tally(records[index], numeric);
  if (cells.numbers == 0) return cells.texts == 0 && cells.missing > 0;
  const bool follows_header = index > 0 && !records[index - 1].comment &&
                              records[index - 1].size() == records[index].size() &&
                              tally(records[index - 1], numeric).texts == numeric.size();
  return cells.numbers >= cells.texts || follows_header;
}

bool starts_with_label(const Record& record) {
  return parse_cell(record[0]).kind == CellKind::kText && !is_written_time(record[0]);
}

// Settings such as "Samples,300,300" pass for data where the first column holds no numbers. They
// start with a label, as the data do not, and the names come after them.
std::size_t settings_size(const Records& records, const std::vector<std::size_t>& numeric) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = records[i];
    if (record.comment) continue;
    const Tally cells = tally(record, numeric);
    if (cells.texts == numeric.size()) size = i;
    if (cells.numbers == 0 || starts_with_label(record)) continue;
    const std::size_t labelled =
        std::count_if(records.begin() + i, records.end(), starts_with_label);
    return 2 * labelled < records.size() - i ? size : 0;
  }
  return 0;
}

std::size_t first_data_index(const Records& records, const std::vector<std::size_t>& numeric) {
  if (numeric.empty()) return records.size();
  std::size_t first = settings_size(records, numeric);
  for (; first < records.size(); ++first) {
    const Tally cells = tally(records[first], numeric);
    if (!records[first].comment && cells.texts == 0 && 2 * cells.numbers > numeric.size()) break;
  }
  // Damaged rows at the top are data too, so that they are reported and not skipped as titles.
  for (std::size_t above = first; above-- > 0;) {
    if (records[above].comment) continue;
    if (!is_damaged_row(records, above, numeric)) break;
    first = above;
  }
  return first;
}

// pandas writes 0, 1, 2, ... above the columns of a frame that has no names.
bool is_counting_header(const Record& record, const std::vector<const Record*>& rows) {
  const std::size_t first = record[0].empty() ? 1 : 0;
  if (record.size() < first + 2) return false;
  for (std::size_t i = first; i < record.size(); ++i) {
    if (record[i] != std::to_string(i - first)) return false;
  }
  // It writes every floating-point number with a point, which sets this row apart from data.
  return rows.size() > 1 && std::all_of(rows.begin() + 1, rows.end(), [&](const Record* row) {
           return (*row)[record.size() - 1].find_first_of(".e") != std::string_view::npos &&
                  (*row)[first].find_first_of(".e") != std::string_view::npos;
         });
}

std::vector<std::string> cells_of(const Record& record, bool omits_row_labels) {
  std::vector<std::string> cells(omits_row_labels ? 1 : 0);
  for (std::size_t i = 0; i < record.size(); ++i) cells.push_back(printable(record[i]));
  return cells;
}

void note_skipped_lines(const Records& records, const Header& header, Layout& layout) {
  std::vector<const Record*> skipped;
  for (const Record& record : records) {
    if (record.line >= layout.first_data_line) break;
    if (&record == header.units) {
      layout.notes.push_back(
          fmt::format("Skipped line {}: it gives units, not names.", record.line));
    } else if (!record.comment && &record != header.names) {
      skipped.push_back(&record);
    }
  }
  if (skipped.empty()) return;
  layout.notes.push_back(
      fmt::format("Skipped line {}{} above the data: neither numbers nor one name for each column.",
                  skipped.front()->line,
                  skipped.size() > 1 ? fmt::format(" and {} more", skipped.size() - 1) : ""));
}

}  // namespace

Layout find_layout(const std::filesystem::path& path, Sample sample,
                   const MissingMarkers& markers) {
  Records& records = sample.records;
  for (Record& record : records) record = with_markers_as_nan(record, markers);
  const auto rows = typical_rows(records);
  const auto numeric = numeric_columns(rows);
  std::size_t first = first_data_index(records, numeric);
  if (first == records.size()) {
    throw InputError(path.string(), "it has no rows of plain numbers",
                     "Give one sample a row, with commas, semicolons, tabs or spaces between "
                     "numbers that carry no units");
  }
  Layout layout{records[first].line, rows.front()->size(), numeric.back() + 1};
  if (first == 0 && is_counting_header(records[0], rows)) {
    // Many functions pass through (0, 1), so two columns are not enough to tell.
    const bool is_header = layout.width > 2;
    if (is_header) layout.first_data_line = records[1].line;
    layout.notes.push_back(
        fmt::format(is_header ? "Skipped line {}: it numbers the columns."
                              : "Read line {} as data. Delete it if it only numbers the columns.",
                    records[0].line));
    return layout;
  }
  for (std::size_t i = 0; i < first && sample.separator == kSpaces; ++i) {
    Record phrases = records[i].as_phrases();
    if (phrases.size() == layout.width) records[i] = std::move(phrases);
  }
  const Header header = find_header(sample, first, layout.least_width);
  note_skipped_lines(records, header, layout);
  if (header.names == nullptr) return layout;

  layout.header_rows.assign(header.names, &std::as_const(records)[first]);
  layout.names = cells_of(*header.names, header.omits_row_labels);
  if (header.units != nullptr) layout.units = cells_of(*header.units, header.omits_row_labels);
  const std::size_t named = header.names->filled_size();
  if (layout.names.size() < layout.least_width) {
    throw InputError(
        place(path, header.names->line),
        fmt::format("the header has {} names, but the rows have {} cells", named, layout.width),
        "Give each column one name, and use semicolons or tabs between numbers that have decimal "
        "commas");
  }
  // Further names are for remarks or an instrument's settings, which few rows have or none.
  layout.width = std::max(layout.width, named);
  layout.names.resize(layout.width);
  return layout;
}

}  // namespace cmacsim::table
