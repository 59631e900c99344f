// The CSV files that only some runs write, and the free run as the report draws it.
#pragma once

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {

// Stages free_run.csv for a time series, and slopes.csv for a continuous basis.
void write_extra_tables(OutputFolder& folder, const Dataset& data, const Fit& fit);

Json free_run_series(const Dataset& data, const Fit& fit);

}  // namespace cmacsim
