#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "table/cell.hpp"
#include "table/columns.hpp"
#include "table/labels.hpp"
#include "table/time_order.hpp"

namespace cmacsim::table {

// The decimal marks that some number, such as 0,5 or 1,234.5, has shown beyond doubt.
struct MarkEvidence {
  bool point = false;
  bool comma = false;
};

// Collects one column. Whether 1,234 is about one or about a thousand is settled at the end.
class ColumnBuilder {
 public:
  ColumnBuilder(std::string name, std::string unit, const MissingMarkers& markers)
      : markers_(&markers) {
    column_.name = std::move(name);
    column_.unit = std::move(unit);
  }

  void add(std::string_view text, std::size_t line);
  MarkEvidence evidence() const { return column_.usable() ? evidence_ : MarkEvidence{}; }
  // `table` decides where the column has no evidence of its own. Where there is none at all,
  // semicolons between the cells speak for decimal commas.
  Column finish(MarkEvidence table, bool has_semicolons, std::vector<std::string>& notes);

 private:
  struct Doubt {
    std::optional<BadCell> first;
    std::vector<bool> rows;
  };

  void note_likely_marker(std::string_view text);
  void reject(BadCell cell);
  void settle(const Doubt& doubt, bool is_decimal, bool is_grouping,
              std::vector<std::string>& notes);

  const MissingMarkers* markers_;
  Column column_;
  std::optional<LabelCollector> labels_;  // from the first cell that is no number
  WrittenTimes times_;
  MarkEvidence evidence_;
  Doubt doubtful_points_;
  Doubt doubtful_commas_;
};

}  // namespace cmacsim::table
