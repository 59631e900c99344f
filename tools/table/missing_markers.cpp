#include "table/missing_markers.hpp"

#include <unicode/unistr.h>

#include <algorithm>

#include "support/text.hpp"
#include "table/cell.hpp"

namespace cmacsim::table {
namespace {

// Not folded(), to which "-" and "_" are alike.
std::string caseless(std::string_view text) {
  std::string result;
  return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(result);
}

}  // namespace

MissingMarkers::MissingMarkers(const std::vector<std::string>& markers) {
  for (const std::string& marker : markers) {
    texts_.push_back(caseless(trimmed(marker)));
    const Cell cell = parse_cell(trimmed(marker));
    if (cell.kind == CellKind::kNumber) values_.push_back(cell.value);
  }
}

bool MissingMarkers::has_text(std::string_view text) const {
  return !empty() && std::find(texts_.begin(), texts_.end(), caseless(text)) != texts_.end();
}

bool MissingMarkers::has_value(double value) const {
  return std::find(values_.begin(), values_.end(), value) != values_.end();
}

}  // namespace cmacsim::table
