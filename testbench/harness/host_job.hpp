// Runs the train-and-test firmware, compiled for the host, on the model, the RTL or both.
#pragma once

#include "testbench/harness/job.hpp"

namespace cmacsim::testbench {

// Forks a process for each back end, so call it while this process has one thread.
// Throws ToolError if the RTL does not compile.
JobResult run_job(const Job& job, const SimulationOptions& options, const JobHooks& hooks = {});

}  // namespace cmacsim::testbench
