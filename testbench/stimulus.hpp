// Seeded random software for the accelerator: good commands by every route, mixed with full and
// empty queues, resets in flight, illegal accesses and damaged descriptors.
#pragma once

#include <cstdint>

#include "core/hardware.hpp"
#include "testbench/simulation_options.hpp"

namespace cmacsim::testbench {

struct Stimulus {
  uint64_t seed = 1;
  uint64_t actions = 1000;  // each has its own seed, and is about ten operations
};

// What the first back end went through.
struct StimulusTally {
  uint64_t operations = 0;
  uint64_t learning = 0;
  uint64_t streamed = 0;
  uint64_t interrupts = 0;
  uint64_t refusals = 0;
  uint64_t full_queue_polls = 0;
  uint64_t saturated_weights = 0;  // at least; the stimulus also clears the counters
};

struct StimulusResult {
  SimulationResult simulation;
  StimulusTally tally;  // needs both back ends
};

StimulusResult run_stimulus(const core::Design& design, const Stimulus& stimulus,
                            const SimulationOptions& options);

}  // namespace cmacsim::testbench
