#pragma once

#include <ostream>
#include <string_view>

namespace cmacsim::table {

// Before a target's name, it names the column of predictions.
constexpr std::string_view kPredictedPrefix = "predicted ";

// A cell without the apostrophe that CsvWriter::text() puts before a formula.
std::string_view without_formula_guard(std::string_view cell);

// Writes comma-separated rows: `writer.text("x").number(0.5).end_row()`.
class CsvWriter {
 public:
  explicit CsvWriter(std::ostream& out) : out_(out) {}

  // A spreadsheet shows the cell as text, even if it looks like a formula.
  CsvWriter& text(std::string_view value);
  // The shortest digits that read back as the same double.
  CsvWriter& number(double value);
  void end_row();

 private:
  void write_cell(std::string_view cell);

  std::ostream& out_;
  bool row_started_ = false;
};

}  // namespace cmacsim::table
