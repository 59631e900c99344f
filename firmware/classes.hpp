// A network that classifies learns a pattern of outputs for each class, and its answer is the class
// whose pattern is nearest.
#pragma once

#include <stdint.h>

#include "cmac_registers.hpp"

namespace cmac {

constexpr uint32_t kMaxClasses = 4 * kMaxOutputs;
constexpr int32_t kPatternLength = 17;

constexpr uint32_t outputs_for(uint32_t classes) {
  return classes <= 2 ? 1 : classes < kMaxOutputs ? classes : kMaxOutputs;
}

// The first classes have an output each, and the next their negatives. The rest are the rows of a
// Hadamard matrix and their negatives, which are as long and lie 69 degrees from those.
constexpr int32_t class_pattern(uint32_t number, uint32_t output, uint32_t outputs) {
  const uint32_t row = number % outputs;
  const int32_t sign = number / outputs % 2 == 0 ? 1 : -1;
  if (number < 2 * outputs) return row == output ? sign * kPatternLength : 0;
  const uint32_t shared = row & output;
  return (shared ^ shared >> 1 ^ shared >> 2) % 2 == 0 ? 6 * sign : -6 * sign;
}

// A tie, as where nothing has been learned, goes to the class `usual`, or else to the first.
template <class Number>
constexpr uint32_t class_of(const Number* results, uint32_t classes, uint32_t usual) {
  const uint32_t outputs = outputs_for(classes);
  uint32_t best = 0;
  decltype(int64_t{} * Number{}) most = 0;
  for (uint32_t number = 0; number < classes; ++number) {
    const uint32_t own = number % outputs;
    const bool is_one = number < 2 * outputs;
    decltype(most) likeness = 0;
    for (uint32_t i = is_one ? own : 0; i < (is_one ? own + 1 : outputs); ++i)
      likeness += int64_t{class_pattern(number, i, outputs)} * results[i];
    if (number != 0 && !(likeness > most || (likeness == most && number == usual))) continue;
    best = number;
    most = likeness;
  }
  return best;
}

}  // namespace cmac
