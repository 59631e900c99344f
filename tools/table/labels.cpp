#include "table/labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "support/text.hpp"
#include "table/bad_cell_error.hpp"
#include "table/csv_writer.hpp"

namespace cmacsim::table {
namespace {

// A full stop at the end is taken for carelessness. So is letter case, unless the letter is all
// that there is.
std::string plain_spelling(std::string_view label) {
  label = trimmed(label);
  if (ends_with(label, ".")) label.remove_suffix(1);
  return label.size() > 1 && !holds_number(label) ? folded(label) : std::string(label);
}

Labelling labelling_of(const Table& table, std::size_t index) {
  const Column& column = table.columns[index];
  const std::optional<Labelling> labelling =
      column.usable() ? LabelCollector(column.values).finish() : column.labelling;
  if (!labelling) {
    throw InputError(table.path.string(),
                     fmt::format("{} has more than {} different values, too many for names",
                                 in_quotes(column.name), Labelling::kMostLabels),
                     "Group them, or choose other columns");
  }
  if (const std::optional<BadCell>& gap = labelling->first_gap) {
    std::vector<std::string> markers = table.markers;
    markers.push_back(gap->text);
    throw BadCellError(place(table.path, gap->line),
                       fmt::format("the cell in {} {}", in_quotes(column.name), gap->cause),
                       markers, "a name");
  }
  return *labelling;
}

}  // namespace

std::size_t place_in(const Labels& labels, const std::string& label) {
  auto found = std::find(labels.begin(), labels.end(), label);
  if (found == labels.end()) {
    const std::string plain = plain_spelling(label);
    found = std::find_if(labels.begin(), labels.end(),
                         [&](const std::string& other) { return plain_spelling(other) == plain; });
  }
  return found - labels.begin();
}

std::string label_of(double number) { return fmt::to_string(number + 0.0); }

Labels labels_in(const Table& table, std::size_t index) {
  Labels labels = labelling_of(table, index).labels;
  const auto key = [](const std::string& label) {
    const Cell cell = parse_cell(label);
    const bool is_name = cell.kind != CellKind::kNumber;
    return std::tuple(is_name, is_name ? 0 : cell.value, folded(label), label);
  };
  std::sort(labels.begin(), labels.end(),
            [&](const std::string& a, const std::string& b) { return key(a) < key(b); });
  return labels;
}

void number_by_labels(Table& table, std::size_t index, const Labels& labels) {
  constexpr std::size_t kMostListed = 12;
  const Labelling found = labelling_of(table, index);
  std::vector<std::size_t> places;
  for (const std::string& label : found.labels) places.push_back(place_in(labels, label));
  Column& column = table.columns[index];
  column.values.assign(table.rows(), NAN);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (found.of_row[row] == Labelling::kNone) continue;
    column.values[row] = places[found.of_row[row]];
    if (places[found.of_row[row]] != labels.size()) continue;
    Labels known(labels.begin(), labels.begin() + std::min(labels.size(), kMostListed));
    for (std::string& label : known) label = in_quotes(label);
    throw InputError(
        place(table.path, table.lines[row]),
        fmt::format("{} in {} was not seen in training", in_quotes(found.labels[found.of_row[row]]),
                    in_quotes(column.name)),
        fmt::format("Use one of {}{}, or train with such rows", fmt::join(known, ", "),
                    labels.size() > kMostListed ? " and so on" : ""));
  }
  column.first_bad.reset();
  column.labelling.reset();
  column.labels = labels;
}

LabelCollector::LabelCollector(const std::vector<double>& earlier_values) {
  for (std::size_t row = 0; row < earlier_values.size() && labelling_; ++row)
    std::isnan(earlier_values[row]) ? add_missing() : add_label(label_of(earlier_values[row]));
}

void LabelCollector::add_missing() {
  if (labelling_) labelling_->of_row.push_back(Labelling::kNone);
}

void LabelCollector::add(const Cell& cell, std::string_view text, std::size_t line) {
  if (!labelling_) return;
  if (cell.kind == CellKind::kNumber) return add_label(label_of(cell.value));
  if (cell.kind == CellKind::kText || folded(text) == "none")
    return add_label(printable(without_formula_guard(text)));
  if (labelling_->gaps++ == 0) {
    labelling_->first_gap = {line, std::string(text),
                             text.empty() ? "is empty" : "marks a missing value"};
  }
  add_missing();
}

void LabelCollector::add_label(const std::string& label) {
  constexpr std::size_t kMostSpellings = 4 * Labelling::kMostLabels;
  if (!labelling_) return;
  Labels& labels = labelling_->labels;
  auto known = places_.find(label);
  if (known == places_.end()) {
    const std::size_t at = place_in(labels, label);
    if (at == Labelling::kMostLabels || places_.size() == kMostSpellings) return labelling_.reset();
    if (at == labels.size()) labels.push_back(label);
    known = places_.emplace(label, at).first;
  }
  labelling_->of_row.push_back(known->second);
}

}  // namespace cmacsim::table
