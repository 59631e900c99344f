// Arithmetic for both number types. They count in the same units, and a double is neither rounded
// nor saturated. The firmware never uses the double's half.
#pragma once

#include <stdint.h>

#include "firmware/composite/plan.hpp"

namespace cmac {

template <class T>
constexpr T clamp(T value, T low, T high) {
  return value < low ? low : value > high ? high : value;
}

constexpr int64_t widen(int32_t value) { return value; }
constexpr double widen(double value) { return value; }

constexpr int32_t narrow(int64_t value) { return clamp<int64_t>(value, -INT32_MAX, INT32_MAX); }
constexpr double narrow(double value) { return value; }

// value / 2^bits, where bits is at least 1.
constexpr int32_t shifted(int64_t value, uint32_t bits) {
  return narrow((value + (1 << (bits - 1))) >> bits);
}
constexpr double shifted(double value, uint32_t bits) { return value / (1 << bits); }

template <class Number>
constexpr Number product(Number a, Number b, uint32_t fraction_bits) {
  return shifted(widen(a) * b, fraction_bits);
}

// What SOP and HCMAC multiply their gradients by. Dividing by the gradient's squared length makes a
// rate of 1 learn a sample in about one step, as in a plain network. The gain falls to an eighth
// over the second half of training, which lets the weights settle.
template <class Number, class Wide>
constexpr Number step_gain(const CompositePlan& plan, uint32_t step, Wide squared_length) {
  const uint32_t eighths = clamp<int32_t>(16 - step / (plan.steps / 16 + 1), 1, 8);
  const Wide one = 1 << plan.fraction_bits;
  return narrow(one * one / 8 * eighths / (squared_length > one ? squared_length : one));
}

}  // namespace cmac
