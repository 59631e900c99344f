// From a table that is no time series to training and test rows. These throw InputError and
// SettingError.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/data/generators.hpp"

namespace cmacsim {

// `trained` are the columns of the weights that the scenario resumes, or null.
Dataset table_dataset(const Scenario& scenario, GeneratedTable source, const Columns* trained);
// Every usable row is a training row.
Dataset training_dataset(const Scenario& scenario, table::Table table, table::ColumnChoice choice);

// Time series need these too.
void check_target_count(size_t count);
Split given_test(const DataSection& data, bool in_blocks);

}  // namespace cmacsim
