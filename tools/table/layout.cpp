#include "table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "table/cell.hpp"
#include "table/table.hpp"
#include "table/text.hpp"

namespace cmacsim::table {
namespace {

using Records = std::vector<Record>;

bool holds_number(std::string_view text) {
  const CellKind kind = parse_cell(text).kind;
  return kind == CellKind::kNumber || kind == CellKind::kNotFinite;
}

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
  const Tally cells = tally(records[index], numeric);
  if (cells.numbers == 0) return cells.texts == 0 && cells.missing > 0;
  const bool follows_header = index > 0 && !records[index - 1].comment &&
                              records[index - 1].size() == records[index].size() &&
                              tally(records[index - 1], numeric).texts == numeric.size();
  return cells.numbers >= cells.texts || follows_header;
}

std::size_t first_data_index(const Records& records, const std::vector<std::size_t>& numeric) {
  std::size_t first = 0;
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

// A row of units, or a rule of dashes, below the names.
bool is_units_row(const Record& record) {
  std::size_t units = 0;
  std::size_t filled = 0;
  for (std::size_t i = 0; i < record.size(); ++i) {
    const std::string_view text = record[i];
    if (text.empty()) continue;
    ++filled;
    if (text.find_first_of("-=[(%") == 0 || text.find('/') != std::string_view::npos ||
        starts_with(text, "°") ||
        is_one_of(text, {"s",  "ms", "m",   "mm",  "cm",  "g",   "kg",  "N",  "Nm",
                         "V",  "mV", "A",   "mA",  "W",   "kW",  "MW",  "K",  "Hz",
                         "dB", "Pa", "kPa", "MPa", "bar", "rad", "deg", "rpm"})) {
      ++units;
    }
  }
  return 2 * units >= filled;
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

class HeaderFinder {
 public:
  HeaderFinder(const Sample& sample, std::size_t first_data, std::size_t least_width)
      : sample_(sample), first_data_(first_data), least_width_(least_width) {}

  // The nearest row above the data that can name its columns, or null.
  const Record* find() const {
    const Record* header = nullptr;
    for (std::size_t i = first_data_; i-- > 0;) {
      const Record& record = sample_.records[i];
      if (record.comment) continue;
      if (!fits(record)) break;
      header = &record;
      if (!is_units_row(record)) break;
    }
    if (header != nullptr || first_data_ == 0) return header;
    // NumPy and gnuplot put the names in a comment.
    const Record& above = sample_.records[first_data_ - 1];
    const bool is_remark = above[0].find(':') != std::string_view::npos;
    return above.comment && !is_remark && above.filled_size() == data().filled_size() ? &above
                                                                                      : nullptr;
  }

  // R names every column but the first, which holds the rows' labels.
  bool omits_row_labels(const Record& header) const {
    return header.size() + 1 == data().filled_size() &&
           (data()[0] == "1" || !holds_number(data()[0]));
  }

 private:
  const Record& data() const { return sample_.records[first_data_]; }

  bool fits(const Record& record) const {
    if (record.filled_size() < std::min<std::size_t>(2, least_width_)) return false;
    // Between spaces, the words of a title cannot be told from names except by their count.
    return sample_.separator != kSpaces || omits_row_labels(record) ||
           (record.size() >= least_width_ && record.size() <= data().size());
  }

  const Sample& sample_;
  std::size_t first_data_;
  std::size_t least_width_;
};

void note_skipped_lines(const Records& records, const Record* header, Layout& layout) {
  std::vector<const Record*> skipped;
  for (const Record& record : records) {
    if (record.line >= layout.first_data_line) break;
    if (!record.comment && &record != header) skipped.push_back(&record);
  }
  if (skipped.empty()) return;
  layout.notes.push_back(
      fmt::format("Skipped line {}{} above the data: neither numbers nor one name for each column.",
                  skipped.front()->line,
                  skipped.size() > 1 ? fmt::format(" and {} more", skipped.size() - 1) : ""));
}

// Columns of remarks, beyond those that the data rows must have.
bool holds_remarks(const Records& records, std::size_t first_data, std::size_t column) {
  return std::any_of(records.begin() + first_data, records.end(), [column](const Record& record) {
    return !record.comment && parse_cell(record[column]).kind == CellKind::kText;
  });
}

}  // namespace

Layout find_layout(const std::filesystem::path& path, Sample sample,
                   const MissingMarkers& markers) {
  Records& records = sample.records;
  for (Record& record : records) record = with_markers_as_nan(record, markers);
  const auto rows = typical_rows(records);
  const auto numeric = numeric_columns(rows);
  std::size_t first = first_data_index(records, numeric);
  if (numeric.empty() || first == records.size()) {
    throw InputError(path.string(), "it has no rows of plain numbers",
                     "Give one sample a row, with commas, semicolons, tabs or spaces between "
                     "numbers that carry no units");
  }
  Layout layout{records[first].line, rows.front()->size(), numeric.back() + 1, {}, {}};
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
  const HeaderFinder finder(sample, first, layout.least_width);
  const Record* header = finder.find();
  note_skipped_lines(records, header, layout);
  if (header == nullptr) return layout;

  if (finder.omits_row_labels(*header)) layout.names.emplace_back();
  for (std::size_t i = 0; i < header->size(); ++i) layout.names.push_back(printable((*header)[i]));
  const std::size_t named = header->filled_size();
  if (layout.names.size() < layout.least_width ||
      (named > layout.width && !holds_remarks(records, first, layout.width))) {
    throw InputError(
        place(path, header->line),
        fmt::format("the header has {} names, but the rows have {} cells", named, layout.width),
        "Give each column one name, and use semicolons or tabs between numbers that have decimal "
        "commas");
  }
  layout.width = std::max(layout.width, named);
  layout.names.resize(layout.width);
  return layout;
}

}  // namespace cmacsim::table
