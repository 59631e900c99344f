// Runs a stimulus on the model, the RTL or both.
#pragma once

#include "testbench/harness/event.hpp"
#include "testbench/harness/simulation_options.hpp"
#include "testbench/random/functional_coverage.hpp"
#include "testbench/random/stimulus.hpp"

namespace cmacsim::testbench {

// What the first back end went through.
struct StimulusTally {
  uint64_t operations = 0;
  uint64_t learning = 0;
  uint64_t accesses = 0;
  uint64_t interrupts = 0;
  uint64_t refusals = 0;
  uint64_t full_queue_polls = 0;
};

struct StimulusResult {
  SimulationResult simulation;
  StimulusTally tally;  // needs both back ends
  BinHits bins{};       // as seen on the RTL's pins
};

// `on_event` gets the events of the first back end.
StimulusResult run_stimulus(const core::Design& design, const Stimulus& stimulus,
                            const SimulationOptions& options,
                            const std::function<void(const Event&)>& on_event = {});

}  // namespace cmacsim::testbench
