// Cells that stand for no measurement: a code for a missing value, an overload, a slipped point.
#pragma once

#include <string>
#include <vector>

#include "table/table.hpp"

namespace cmacsim {

struct Strays {
  std::vector<std::string> places;  // a phrase for each column that has any
  std::vector<double> values;       // each different one, of all columns
};

// Finds the few cells of the chosen columns that lie several times the span of all the others away
// from them, and marks them as missing. A long tail has no such gap.
Strays mark_strays(table::Table& table, const table::ColumnChoice& choice);

}  // namespace cmacsim
