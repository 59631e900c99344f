#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rv32/memory.hpp"

namespace cmacsim::rv32::test {

/// Random RV32IMC code that loops a few times, never traps, and then runs off its end. It is made
/// from the specification's encodings, and shares nothing with the decoder.
struct RandomProgram {
  static constexpr std::uint32_t kRamSize = 0x10000;

  explicit RandomProgram(unsigned seed);

  std::vector<std::uint8_t> memory;  ///< code from kRamBase, then random data
  std::array<std::uint32_t, 32> registers{};
  std::uint32_t end = 0;
};

}  // namespace cmacsim::rv32::test
