#pragma once

#include <string_view>

namespace cmacsim::table {

enum class CellKind { kNumber, kMissing, kNotFinite, kText };
enum class DecimalMark { kNone, kPoint, kComma };

struct Cell {
  CellKind kind = CellKind::kText;
  double value = 0;
  DecimalMark mark = DecimalMark::kNone;  // The convention under which `value` was read.
  bool ambiguous = false;                 // As in 1,234: the mark may instead group thousands.
};

// `text` has been trimmed.
Cell parse_cell(std::string_view text);

// Finite or not.
bool holds_number(std::string_view text);

// Whether text is one number with a unit, a currency, an accountant's sign or spaces in it.
bool is_decorated_number(std::string_view text);

}  // namespace cmacsim::table
