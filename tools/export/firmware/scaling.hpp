// Between the units of the training data and the accelerator's integers, with no library.
// Compile with -ffp-contract=off to get cmacsim's codes for every value.
#pragma once

#include <float.h>
#include <stdint.h>

namespace cmac {

struct InputScale {
  const char* name;
  double low;
  double high;
  uint32_t steps;  // equal parts of the range, whose codes start at 1
  bool wraps;
  double knee = 0;  // unless 0, the parts are equal on the scale of compressed()

  // Close to log2(1 + |value| / knee), with the value's sign: a parabola in each octave.
  constexpr double compressed(double value) const {
    double ratio = 1 + (value < 0 ? -value : value) / knee;
    if (!(ratio <= DBL_MAX)) return value < 0 ? -ratio : ratio;
    int octave = 0;
    for (; ratio >= 2; ratio /= 2) ++octave;
    const double size = octave + (ratio - 1) * (4 - (ratio - 1)) / 3;
    return value < 0 ? -size : size;
  }

  // A value out of range gets a code that the accelerator clamps and counts. NaN gets the first.
  constexpr uint16_t encode(double value) const {
    if (knee != 0) {
      return InputScale{name, compressed(low), compressed(high), steps, wraps}.encode(
          compressed(value));
    }
    if (!wraps && value < low) return 0;
    if (!wraps && value > high) return static_cast<uint16_t>(steps + 1);
    const double half_span = high / 2 - low / 2;
    const double steps_per_unit = steps / 2.0 / half_span;
    // A decimal boundary may round to just under itself, so a value that close counts as on it.
    const double rounding = 8 * DBL_EPSILON * (high > -low ? high : -low) * steps_per_unit;
    const double slack = rounding < 1e-6 ? rounding : 1e-6;
    double position = (value - low) * steps_per_unit + slack;
    if (!(position >= 1 && position < steps - 1)) {
      position = (value / 2 - low / 2) / half_span * steps + slack;
    }
    constexpr double kLargestWhole = 9e15;
    if (!(position > -kLargestWhole && position < kLargestWhole)) return 1;
    auto step = static_cast<int64_t>(position);
    if (static_cast<double>(step) > position) --step;
    if (wraps) step = (step % steps + steps) % steps;
    return static_cast<uint16_t>(step < steps ? step + 1 : steps);
  }
};

struct OutputScale {
  const char* name;
  double center;
  double unit;

  constexpr double decode(int32_t result) const { return center + unit * result; }

  // A target for training. NaN gives the centre.
  constexpr int32_t encode(double value) const {
    const double units = (value - center) / unit;
    if (units >= INT32_MAX) return INT32_MAX;
    if (units <= INT32_MIN) return INT32_MIN;
    if (units > 0) return static_cast<int32_t>(units + 0.5);
    return units < 0 ? static_cast<int32_t>(units - 0.5) : 0;
  }
};

}  // namespace cmac
