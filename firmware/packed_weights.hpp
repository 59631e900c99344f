// Weights in read-only memory, each in no more than its own width.
#pragma once

#include <stdint.h>

namespace cmac {

// It is used as a pointer to int32_t would be. Weight n starts at bit n * kBits, and bytes fill
// from their lowest bit.
template <uint32_t kBits>
struct PackedWeights {
  const uint8_t* bytes;
  uint32_t first = 0;

  constexpr int32_t operator[](uint32_t n) const {
    const uint32_t start = (first + n) * kBits;
    uint32_t word = 0;
    for (uint32_t taken = 0; taken < start % 8 + kBits; taken += 8)
      word |= uint32_t{bytes[(start + taken) / 8]} << taken;
    constexpr uint32_t kSign = 1U << (kBits - 1);
    return static_cast<int32_t>((word >> start % 8 & (2 * kSign - 1)) ^ kSign) -
           static_cast<int32_t>(kSign);
  }
  constexpr PackedWeights operator+(uint32_t count) const { return {bytes, first + count}; }
};

}  // namespace cmac
