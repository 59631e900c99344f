// Test vectors for the exported testbench, recorded while the driver runs on the model.
#pragma once

#include <vector>

#include "cmacsim/export/text.hpp"
#include "testbench/job.hpp"
#include "testbench/rtl_sources.hpp"

namespace cmacsim::exporting {

struct Vectors {
  std::vector<testbench::SourceFile> files;  // for $readmemh
  Values values;                             // their lengths, and the last cycle
};

// Loads `weights`, then recalls and learns `rows` in every way that the build allows. It forks.
Vectors record_vectors(const core::Design& design, const std::vector<int32_t>& weights,
                       const testbench::Samples& rows);

}  // namespace cmacsim::exporting
