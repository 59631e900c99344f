// Seeded random software for the accelerator: good commands by every route, mixed with full and
// empty queues, resets in flight, illegal accesses, new networks and damaged descriptors.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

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

  std::vector<uint64_t> action_numbers() const {
    if (only) return *only;
    std::vector<uint64_t> all(actions);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
};

}  // namespace cmacsim::testbench
