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
};

constexpr uint32_t kPadding = 7;
constexpr uint32_t kExtraDevice = 0x50000000;

}  // namespace cmacsim::testbench::test
