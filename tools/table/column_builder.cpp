#include "table/column_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/text.hpp"

namespace cmacsim::table {
namespace {

constexpr double kMissingValue = std::numeric_limits<double>::quiet_NaN();

std::string cause_of(const Cell& cell, std::string_view text) {
  switch (cell.kind) {
    case CellKind::kMissing:
      return text.empty() ? "is empty" : "marks a missing value";
    case CellKind::kNotFinite:
      return "is not a finite number";
    case CellKind::kNumber:
      return fmt::format("is beyond the limit of {:g} in size", kMaxMagnitude);
    case CellKind::kText:
      break;
  }
  return "is not a number";
}

}  // namespace

void ColumnBuilder::add(std::string_view text, std::size_t line) {
  const Cell cell = parse_cell(text);
  if (cell.kind == CellKind::kNumber ? !cell.ambiguous && markers_->has_value(cell.value)
                                     : markers_->has_text(text)) {
    if (column_.usable()) column_.values.push_back(kMissingValue);
    if (labels_) labels_->add_missing();
    return;
  }
  if (cell.kind == CellKind::kText) times_.add(text);
  column_.number_cells += cell.kind == CellKind::kNumber ? 1 : 0;
  column_.text_cells += cell.kind == CellKind::kText ? 1 : 0;
  const bool is_bad = cell.kind != CellKind::kNumber || std::abs(cell.value) > kMaxMagnitude;
  if (is_bad) note_likely_marker(text);
  if (is_bad && !labels_) labels_.emplace(column_.values);
  if (labels_) labels_->add(cell, text, line);
  if (!column_.usable()) return;
  if (is_bad) {
    reject({line, std::string(text), cause_of(cell, text)});
    return;
  }
  column_.values.push_back(cell.value);
  if (cell.mark == DecimalMark::kNone) return;
  const bool is_point = cell.mark == DecimalMark::kPoint;
  if (!cell.ambiguous) {
    (is_point ? evidence_.point : evidence_.comma) = true;
    return;
  }
  Doubt& doubt = is_point ? doubtful_points_ : doubtful_commas_;
  if (!doubt.first) {
    doubt.first = {line, std::string(text), "may have a decimal mark or a thousands separator"};
  }
  doubt.rows.resize(column_.values.size() - 1);
  doubt.rows.push_back(true);
}

Column ColumnBuilder::finish(MarkEvidence table, bool has_semicolons,
                             std::vector<std::string>& notes) {
  const MarkEvidence known = evidence_.point || evidence_.comma ? evidence_ : table;
  const bool only_point = known.point && !known.comma;
  const bool only_comma = known.comma && !known.point;
  // A point is a decimal point unless something says otherwise. A comma needs evidence.
  settle(doubtful_points_, !known.comma, only_comma, notes);
  settle(doubtful_commas_, only_comma || (has_semicolons && !known.point), only_point, notes);
  // Only now is it known whether -9,999 is the marker -9999.
  for (std::size_t row = 0; !markers_->empty() && row < column_.values.size(); ++row) {
    if (!markers_->has_value(column_.values[row])) continue;
    column_.values[row] = kMissingValue;
    --column_.number_cells;
  }
  if (labels_) column_.labelling = labels_->finish();
  column_.written_times = times_.direction();
  return std::move(column_);
}

void ColumnBuilder::note_likely_marker(std::string_view text) {
  constexpr std::size_t kMostMarkers = 6;
  constexpr std::size_t kLongestMarker = 30;
  std::vector<std::string>& markers = column_.likely_markers;
  if (markers.size() == kMostMarkers || text.size() > kLongestMarker) return;
  if (std::find(markers.begin(), markers.end(), text) != markers.end()) return;
  // A number with its unit is no missing value.
  if (printable(text) == text && !is_decorated_number(text)) markers.emplace_back(text);
}

void ColumnBuilder::reject(BadCell cell) {
  column_.first_bad = std::move(cell);
  column_.values = std::vector<double>();
}

void ColumnBuilder::settle(const Doubt& doubt, bool is_decimal, bool is_grouping,
                           std::vector<std::string>& notes) {
  if (!doubt.first || is_decimal || !column_.usable()) return;
  if (!is_grouping) {
    reject(*doubt.first);
    return;
  }
  for (std::size_t row = 0; row < doubt.rows.size(); ++row) {
    if (doubt.rows[row]) column_.values[row] = std::round(column_.values[row] * 1000);
  }
  notes.push_back(fmt::format(
      "Read {} on line {}, and others like it in {}, as thousands: the file uses the other "
      "decimal mark.",
      in_quotes(doubt.first->text), doubt.first->line, in_quotes(column_.name)));
}

}  // namespace cmacsim::table
