#pragma once

#include <stdint.h>

namespace cmac {

// Multiplication by mantissa / 2^shift, rounded down. The mantissa is at most 2^30.
struct Gain {
  int32_t mantissa;
  uint32_t shift;

  int64_t of(int64_t value) const { return value * mantissa >> shift; }
};

constexpr int32_t limited(int64_t value, int32_t limit = INT32_MAX) {
  return value < -limit ? -limit : value > limit ? limit : static_cast<int32_t>(value);
}

}  // namespace cmac
