// The situations that the stimulus has to bring about. A group has a bin for each combination of
// its axes' values, the last axis counting fastest.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cmac_registers.hpp"

namespace cmacsim::testbench {

enum class BinGroup {
  kCommand,
  kNeighbours,
  kRepeatedSample,
  kQueues,
  kResultSign,
  kWeightRead,
  kCounter,
  kRegister,
  kError,
  kDescriptorCheck,
  kWaitingRead,
  kStrobes,
  kAxiLite,
  kStream,
  kInterrupt,
  kSoftReset,
  kHardReset,
  kParameter,
};

constexpr size_t kMostBinsInGroup = 128;
constexpr size_t kBinGroups = static_cast<size_t>(BinGroup::kParameter) + 1;
using BinHits = std::array<std::array<uint64_t, kMostBinsInGroup>, kBinGroups>;

struct BinGroupNames {
  std::string title;
  std::vector<std::string> bins;
};

// In the order of BinGroup.
const std::vector<BinGroupNames>& bin_names();

// The parameters that a build has at an end of their range.
void count_parameter_bins(const cmac::Build& build, BinHits& hits);

}  // namespace cmacsim::testbench
