// Test vectors for the exported testbench, recorded while the driver runs on a back end.
#pragma once

#include <stdexcept>
#include <vector>

#include "cmacsim/export/text.hpp"
#include "testbench/harness/job.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::exporting {

struct Vectors {
  std::vector<testbench::SourceFile> files;  // for $readmemh
  Values values;                             // their lengths, their source and the last cycle
};

// The RTL would not pass its own testbench; what() says where it first differs from the model.
class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Loads `weights`, then recalls and learns `rows` in every way that the build allows. It forks,
// and throws Mismatch.
Vectors record_vectors(const core::Design& design, const std::vector<int32_t>& weights,
                       const testbench::Samples& rows, const testbench::SimulationOptions& options);

}  // namespace cmacsim::exporting
