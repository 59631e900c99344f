// One build's part of a regression: its cases, and the first that fails, shrunk.
#pragma once

#include <array>
#include <optional>

#include "testbench/random/run_stimulus.hpp"
#include "testbench/verification/code_coverage.hpp"

namespace cmacsim::testbench {

struct RegressionPlan {
  uint64_t seed = 1;
  uint64_t actions = 0;              // through the adapter, and as many again on the pins
  uint64_t operations = 0;           // in all: a tenth or more from such actions, then long streams
  std::optional<Stimulus> replay{};  // runs alone
  bool with_coverage = false;
  bool shrinks = true;
  std::filesystem::path rtl_dir{};
  std::filesystem::path waveform{};
};

struct TrafficTotals {
  uint64_t cases = 0;
  uint64_t operations = 0;
  uint64_t learning = 0;
  uint64_t accesses = 0;
  uint64_t cycles = 0;
};

struct FailedCase {
  Stimulus stimulus;
  uint64_t actions_at_first;
  SimulationResult simulation;
  std::vector<std::string> last_accesses{};  // of the model, up to the mismatch
};

struct RegressionResult {
  std::array<TrafficTotals, std::size(kTrafficNames)> traffic{};
  BinHits bins{};
  CodeCoverage code;
  std::optional<FailedCase> failure;
};

// Throws ToolError.
RegressionResult run_regression(const core::Design& design, const RegressionPlan& plan);

// Shares operations out, most to the builds that simulate fastest. No build is timed for this, so
// the shares are the same on every machine.
std::vector<uint64_t> share_operations(const std::vector<cmac::Build>& builds, uint64_t operations);

}  // namespace cmacsim::testbench
