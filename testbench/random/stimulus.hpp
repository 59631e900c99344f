// Seeded random software for the accelerator: good commands by every route, mixed with full and
// empty queues, resets in flight, illegal accesses, new networks and damaged descriptors.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/hardware.hpp"
#include "testbench/harness/event.hpp"
#include "testbench/random/functional_coverage.hpp"
#include "testbench/rtl_backend/simulation_options.hpp"

namespace cmacsim::testbench {

enum class Traffic {
  kMixed,    // every action, through the TLM adapter
  kPins,     // the same, with the five AXI4-Lite channels driven apart
  kReset,    // the same again, on RTL that a hard reset has just torn out of other work
  kStreams,  // long batches of mixed commands, with new networks in between
};
constexpr const char* kTrafficNames[] = {"mixed", "pins", "reset", "streams"};

struct Stimulus {
  static constexpr uint32_t kLongestBatch = 4096;

  uint64_t seed = 1;
  uint64_t actions = 1000;  // each has its own seed, and is about ten operations or one batch
  Traffic traffic = Traffic::kMixed;
  // These two shrink it: the numbers of the actions to keep, and a limit on each one's loops.
  std::optional<std::vector<uint64_t>> only{};
  uint32_t longest = kLongestBatch;

  std::vector<uint64_t> action_numbers() const;
  const char* action_name(uint64_t number) const;
};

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
