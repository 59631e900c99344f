// What the train-and-test firmware is given, and what comes of it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/hardware.hpp"
#include "firmware/cmac.h"
#include "firmware/composite/plan.hpp"
#include "firmware/train_and_test.hpp"
#include "testbench/harness/simulation_options.hpp"

namespace cmacsim::testbench {

using cmac::Transfer;

struct Samples {
  uint32_t rows = 0;
  std::vector<uint16_t> codes;   // [row][input]
  std::vector<int32_t> targets;  // [row][output]; empty for test rows
};

// The firmware trains the design's first network for `epochs`, recalls the training rows and then
// the test rows, and reads the weights back.
struct Job {
  core::Design design;
  Samples train;
  Samples test;
  uint32_t epochs = 1;
  bool shuffled = true;  // by cmac::Shuffler(seed); otherwise always in `order`
  uint32_t seed = 1;
  Transfer transfer = Transfer::kPoll;
  std::vector<int32_t> initial_weights;  // as core::Cmac::weights(); empty for zeros
  // Runs all the design's networks as one. Weights are then those of the kept networks in turn.
  std::optional<cmac::CompositePlan> composite;
  std::vector<uint32_t> order;  // of the training rows at first; empty for 0, 1, 2, ...
  std::optional<cmac::FreeRunPlan> free_run;  // over the test rows, after their recalls
  cmac_scaling scaling{};
  std::string application;     // bytes for other firmware than train-and-test
  bool skips_weights = false;  // for a caller that wants only the cycles

  uint32_t inputs() const {
    return composite ? composite->inputs : design.networks.at(0).registers.input_count;
  }
  uint32_t outputs() const {
    return composite ? composite->targets : design.networks.at(0).registers.output_count;
  }
};

struct Operation {
  uint64_t index;
  cmac::Kind kind;
  uint64_t start_cycle;  // left the command queue
  uint64_t end_cycle;    // result valid
  const int32_t* results;
};

// With both back ends, these and the JobResult follow SimulationOptions::reports_rtl().
struct JobHooks {
  std::function<void(const Operation&)> operation;
  // Each training row's outputs just before it was learned: [row][output].
  std::function<void(uint32_t epoch, const std::vector<int32_t>& online)> epoch;
  std::function<void(double fraction_done)> progress;
};

using Histogram = std::map<uint64_t, uint64_t>;  // cycles to count

struct JobResult {
  SimulationResult simulation;
  // These three are empty if the firmware did not get that far.
  std::vector<int32_t> train_outputs;  // [row][output], weights frozen
  std::vector<int32_t> test_outputs;
  std::vector<int32_t> weights;
  std::vector<int32_t> free_run_states;  // [test row][output]
  std::array<uint32_t, 8> counters{};    // by cmac::Counter, over the whole job; zero if not built
  Histogram recall_latency;              // command accepted to result valid
  Histogram end_to_end_latency;          // driver call to return; streamed, that of the batch
  double cycles_per_recall = 0;          // as the firmware sustains them
  double cycles_per_train = 0;
};

}  // namespace cmacsim::testbench
