// Energy on standard cells, from the firmware at work on the netlist.
#pragma once

#include "cmacsim/measure/sample_run.hpp"
#include "cmacsim/target/synthesis.hpp"

namespace cmacsim {

constexpr size_t kRowsOnGates = 256;

// The "energy" member of results.json. The job has one epoch. Throws ToolError, also if the gates
// do not give the model's results.
Json measure_energy(const Scenario& scenario, const testbench::Job& job, const Target& target,
                    const Synthesis& synthesis);

}  // namespace cmacsim
