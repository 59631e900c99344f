// A short job that stands for a whole run: its cycles, and the events that cost energy.
#pragma once

#include "cmacsim/measure/timing.hpp"
#include "cmacsim/target/estimator_terms.hpp"

namespace cmacsim {

// One epoch on `trained_rows` evenly spaced rows, and then a recall of `recalled_rows`, those among
// them.
testbench::Job sample_job(Scenario scenario, const Rows& train, const Network& network,
                          size_t trained_rows, size_t recalled_rows);

struct SampleRun : testbench::JobResult {
  Events recall;
  Events step;
};

// On the scenario's processor. Throws ToolError if it does not finish.
SampleRun run_sample(const Scenario& scenario, const testbench::Job& job,
                     const testbench::SimulationOptions& options);

}  // namespace cmacsim
