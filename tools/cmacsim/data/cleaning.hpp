// What becomes of the cells that data.missing marks, and of strays: cells that stand for no
// measurement, such as a code for a missing value, an overload or a slipped point.
#pragma once

#include <string>
#include <vector>

#include "cmacsim/scenario/scenario.hpp"
#include "table/table.hpp"

namespace cmacsim {

// Skips their rows, and says so in the choice's notes. Throws InputError.
void skip_unusable_rows(table::Table& table, table::ColumnChoice& choice, const DataSection& data);

// A time series can lose no step, so its missing values are interpolated. A stray in it may be a
// true impulse, and is refused. Its oldest row is put first. Throws InputError.
void prepare_steps(table::Table& table, const table::ColumnChoice& choice, const DataSection& data,
                   std::vector<std::string>& notes);

}  // namespace cmacsim
