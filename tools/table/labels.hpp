// Columns of names, such as classes and categories.
#pragma once

#include <string_view>
#include <unordered_map>

#include "table/cell.hpp"
#include "table/columns.hpp"

namespace cmacsim::table {

// A number's label is the same however it was written.
std::string label_of(double number);

// That of the label itself, or else of one that differs only in its spelling, or else the end.
std::size_t place_in(const Labels& labels, const std::string& label);

// Those of a column: numbers in their order, and then names. Throws InputError if it has too many.
Labels labels_in(const Table& table, std::size_t index);

// Makes a column usable, with each cell's place in `labels` as its value. Throws InputError for a
// cell that is none of them.
void number_by_labels(Table& table, std::size_t index, const Labels& labels);

// Gathers the cells of a column that is not all numbers, until too many differ.
class LabelCollector {
 public:
  explicit LabelCollector(const std::vector<double>& earlier_values);

  void add_missing();
  void add(const Cell& cell, std::string_view text, std::size_t line);
  std::optional<Labelling> finish() { return std::move(labelling_); }

 private:
  void add_label(const std::string& label);

  std::optional<Labelling> labelling_{std::in_place};
  std::unordered_map<std::string, std::uint8_t> places_;  // by every spelling so far
};

}  // namespace cmacsim::table
