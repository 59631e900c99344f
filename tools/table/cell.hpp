#pragma once

#include <string>
#include <string_view>
#include <vector>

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

// What the user has said stands for a missing value.
class MissingMarkers {
 public:
  explicit MissingMarkers(const std::vector<std::string>& markers);

  bool empty() const { return texts_.empty(); }
  // `text` has been trimmed.
  bool has_text(std::string_view text) const;
  bool has_value(double value) const;

 private:
  std::vector<std::string> texts_;
  std::vector<double> values_;
};

}  // namespace cmacsim::table
