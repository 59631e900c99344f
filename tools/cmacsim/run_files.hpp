// The CSV files of a run.
#pragma once

#include <functional>
#include <ostream>

#include "cmacsim/dataset.hpp"
#include "support/output_folder.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim {

// Each row's inputs, its targets if it has any, and then its predictions ([row][target]).
void write_predictions(std::ostream& out, const Columns& columns, const Rows& rows,
                       const std::vector<double>& predictions);

// Stages operations.csv, and returns the function that adds a line to it.
std::function<void(const testbench::Operation&)> log_operations(OutputFolder& folder,
                                                                size_t outputs);

}  // namespace cmacsim
