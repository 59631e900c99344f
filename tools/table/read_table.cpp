#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "support/text.hpp"
#include "table/column_builder.hpp"
#include "table/layout.hpp"
#include "table/table.hpp"
#include "table/text_file.hpp"

namespace cmacsim::table {
namespace {

static_assert(kMaxFileBytes < std::numeric_limits<std::uint32_t>::max(), "lines fit 32 bits");

bool is_totals_row(const Record& record) {
  const std::string_view label = record[0];
  return !label.empty() && !is_digit(label.front()) &&
         is_one_of(label, {"Total", "total", "TOTAL", "Totals", "Total:", "Grand Total", "Sum"});
}

class TableBuilder {
 public:
  TableBuilder(const std::filesystem::path& path, const Sample& sample,
               const MissingMarkers& markers)
      : layout_(find_layout(path, sample, markers)), separator_(sample.separator) {
    table_.path = path;
    table_.has_header = !layout_.names.empty();
    table_.notes = layout_.notes;
    check_limit(layout_.least_width, kMaxColumns, "columns", layout_.first_data_line);
    layout_.width = std::min(layout_.width, kMaxColumns);
    layout_.names.resize(layout_.width);
    layout_.units.resize(layout_.width);
    for (std::size_t i = 0; i < layout_.width; ++i) {
      const std::string& name = layout_.names[i];
      columns_.emplace_back(name.empty() ? fmt::format("column {}", i + 1) : name, layout_.units[i],
                            markers);
    }
  }

  void add(const Record& record) {
    if (record.comment || record.line < layout_.first_data_line) return;
    if (repeats_header(record)) {
      if (first_repeat_line_ == 0) first_repeat_line_ = record.line;
      return;
    }
    // Only the last row can be the totals.
    if (totals_) add_row(*std::exchange(totals_, std::nullopt));
    if (is_totals_row(record)) {
      totals_ = record;
    } else {
      add_row(record);
    }
  }

  Table finish() {
    if (totals_ && table_.rows() == 0) add_row(*std::exchange(totals_, std::nullopt));
    if (totals_)
      table_.notes.push_back(fmt::format("Skipped the totals on line {}.", totals_->line));
    if (first_repeat_line_ != 0) {
      table_.notes.push_back(fmt::format(
          "Skipped the header where it comes again, first on line {}.", first_repeat_line_));
    }
    MarkEvidence evidence;
    for (const ColumnBuilder& column : columns_) {
      evidence.point |= column.evidence().point;
      evidence.comma |= column.evidence().comma;
    }
    // Separators at the ends of the rows make no column.
    while (columns_.size() > filled_width_ && layout_.names[columns_.size() - 1].empty()) {
      columns_.pop_back();
    }
    for (ColumnBuilder& column : columns_) {
      table_.columns.push_back(column.finish(evidence, separator_ == ';', table_.notes));
    }
    return std::move(table_);
  }

 private:
  // As when files are joined, or a logger starts again.
  bool repeats_header(const Record& record) const {
    return std::any_of(
               layout_.header_rows.begin(), layout_.header_rows.end(),
               [&](const Record& row) { return !row.comment && record.has_cells_of(row); }) &&
           !holds_number(record[layout_.least_width - 1]);
  }

  void check_limit(std::size_t count, std::size_t limit, const char* what, std::size_t line) const {
    if (count <= limit) return;
    throw InputError(place(table_.path, line),
                     fmt::format("the table is over the limit of {} {}", limit, what),
                     fmt::format("Keep fewer {}", what));
  }

  void add_row(const Record& record) {
    const std::size_t filled = record.filled_size();
    if (record.size() < layout_.least_width || filled > layout_.width) {
      if (starts_with(record[0], "#")) return;  // A comment with no space after its sign.
      throw InputError(place(table_.path, record.line),
                       fmt::format("the row that starts {} has {} cells, but the table has {}",
                                   in_quotes(record[0]), filled, layout_.width),
                       "Give it one cell for each column, or delete it");
    }
    check_limit(table_.rows() + 1, kMaxRows, "rows", record.line);
    check_limit((table_.rows() + 1) * layout_.width, kMaxCells, "cells", record.line);
    filled_width_ = std::max(filled_width_, filled);
    table_.lines.push_back(static_cast<std::uint32_t>(record.line));
    for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].add(record[i], record.line);
  }

  Layout layout_;
  char separator_;
  Table table_;
  std::vector<ColumnBuilder> columns_;
  std::optional<Record> totals_;
  std::size_t filled_width_ = 0;
  std::size_t first_repeat_line_ = 0;
};

}  // namespace

Table read_table(const std::filesystem::path& path, const std::vector<std::string>& missing) {
  TextFile file(path);
  std::string_view piece = file.read();
  if (piece.empty()) throw InputError(path.string(), "the file is empty", "Save the table again");
  refuse_binary_file(path, piece);
  const Sample sample = take_sample(piece);
  const MissingMarkers markers(missing);
  TableBuilder builder(path, sample, markers);
  RecordSplitter splitter(sample.separator, [&](const Record& record) { builder.add(record); });
  for (; !piece.empty(); piece = file.read()) {
    if (splitter.feed(piece)) continue;
    throw InputError(
        place(path, splitter.record_line()),
        fmt::format("the row is over the limit of {} KiB", RecordSplitter::kMaxRecordBytes >> 10),
        "Close any open quote, and put each sample on a line of its own");
  }
  if (!splitter.finish()) {
    throw InputError(place(path, splitter.record_line()), "a quote is never closed",
                     "Close it or remove it");
  }
  Table table = builder.finish();
  table.markers = missing;
  return table;
}

}  // namespace cmacsim::table
