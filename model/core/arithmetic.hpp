// The accelerator's fixed-point operations.
#pragma once

#include <algorithm>
#include <cstdint>

namespace cmacsim::core {

constexpr uint32_t kBumpBits = 15;  // a bump or basis value of 1.0 is 2^15
constexpr uint32_t kBumpOne = 1U << kBumpBits;
constexpr uint32_t kReciprocalBits = 31;
constexpr uint32_t kShareBits = 12;  // an overlay's share of an update; 1.0 is 2^12

constexpr int32_t saturate(int64_t value, uint32_t bits) {
  const int64_t top = (int64_t{1} << (bits - 1)) - 1;
  return static_cast<int32_t>(std::min(std::max(value, ~top), top));
}

// value / 2^shift to the nearest whole number, ties upwards.
template <class Signed>
constexpr Signed round_shift(Signed value, uint32_t shift) {
  return (((value * 2) >> shift) + 1) >> 1;
}

// mantissa / 2^shift, packed as in a factor register.
class Factor {
 public:
  constexpr explicit Factor(uint32_t word) : word_(word) {}
  // The nearest factor; without a multiplier, the nearest power of two.
  static Factor nearest(double value, bool multiplier);

  constexpr uint32_t word() const { return word_; }
  constexpr uint32_t mantissa() const { return word_ >> kShiftBits; }
  constexpr uint32_t shift() const { return word_ & ((1U << kShiftBits) - 1); }
  double value() const;

  // Two spare bits let a step carry a weight across its whole range.
  constexpr int32_t scale(int32_t operand, uint32_t weight_bits) const {
    return saturate(round_shift(int64_t{operand} * mantissa(), shift()), weight_bits + 2);
  }

 private:
  static constexpr uint32_t kShiftBits = 6;
  uint32_t word_;
};

}  // namespace cmacsim::core
