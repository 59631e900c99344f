// What the test firmware does is chosen by the word loaded into its `choice`.
#pragma once

#include <stdint.h>

namespace cmacsim::testbench::test {

enum class Bug : uint32_t {
  kEmptyRead,
  kOverflow,
  kReconfigure,
  kReserved,
  kBeyondRegisters,
  kPartialWrite,
  kEndlessPoll,
  kEndlessSleep,
  kEndlessLoop,
  kWildPointer,
  kFailedAssert,
  kLargeFrame,
  kLargeArray,
  kEndlessRecursion,
};

enum class Exercise : uint32_t {
  kRecalls,        // each reports its own length by mcycle
  kPaddedRecalls,  // with kPadding more instructions
  kTickingRecalls,
  kRecallBursts,
  kMixedBursts,
  kStrayMarkers,
  kWatchDma,
  kExtraDevice,
  kTimeout,
  kControlSteps,  // a recall and an update between each pair of markers
  kStepsThatWaitForIdle,
  kNarrowAccesses,
  kDeepFrame,  // of kFrameBytes
  kOtherStacks,
};

constexpr uint32_t kPadding = 7;
constexpr uint32_t kFrameBytes = 60000;
constexpr uint32_t kExtraDevice = 0x50000000;

}  // namespace cmacsim::testbench::test
