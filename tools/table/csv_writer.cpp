#include "table/csv_writer.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <string>

#include "support/text.hpp"

namespace cmacsim::table {
namespace {

bool starts_formula(std::string_view text) {
  const auto sign = text.find_first_of("=+-@");
  return sign != std::string_view::npos && sign == text.find_first_not_of(" \t\r\n");
}

}  // namespace

std::string_view without_formula_guard(std::string_view cell) {
  return starts_with(cell, "'") && starts_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

CsvWriter& CsvWriter::text(std::string_view value) {
  // Quotes do not stop a spreadsheet from running a formula; an apostrophe before it does.
  std::string cell = (starts_formula(value) ? "'" : "") + std::string(value);
  const bool starts_comment = !row_started_ && cell.find_first_of("#`") == 0;
  if (starts_comment || cell.find_first_of(",;\"\t\r\n") != std::string::npos) {
    std::string escaped(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(escaped.data(), escaped.size(), cell.data(), cell.size());
    cell.swap(escaped);
  }
  write_cell(cell);
  return *this;
}

CsvWriter& CsvWriter::number(double value) {
  fmt::memory_buffer digits;
  fmt::format_to(fmt::appender(digits), "{}", value);
  write_cell({digits.data(), digits.size()});
  return *this;
}

void CsvWriter::end_row() {
  out_.put('\n');
  row_started_ = false;
}

void CsvWriter::write_cell(std::string_view cell) {
  if (row_started_) out_.put(',');
  row_started_ = true;
  out_ << cell;
}

}  // namespace cmacsim::table
