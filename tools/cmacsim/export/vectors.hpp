// Test vectors for the exported testbench, recorded while the driver runs on a back end.
#pragma once

#include <stdexcept>
#include <vector>

#include "cmacsim/export/template_text.hpp"
#include "cmacsim/network/network.hpp"
#include "testbench/harness/job.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::exporting {

inline constexpr std::array kLists = {"accesses", "beats", "results", "edges"};

inline std::string list_file(const char* list) { return fmt::format("testbench/{}.hex", list); }

struct Vectors {
  std::vector<testbench::SourceFile> files;  // for $readmemh
  Values values;                             // their lengths, their source and the last cycle
};

// The RTL would not pass its own testbench; what() says where it first differs from the model.
class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Loads the network, then recalls and learns `rows` in every way that the build allows. It forks,
// and throws Mismatch.
Vectors record_vectors(const core::Design& design, const Network& network,
                       const testbench::Samples& rows, const testbench::SimulationOptions& options);

}  // namespace cmacsim::exporting
