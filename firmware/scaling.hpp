// Between the units of the training data and the accelerator's integers, with no library. cmacsim
// computes with this file too; compile with -ffp-contract=off to get its codes for every value.
// An export holds a copy of this file, which `#pragma once` would take for another.
#ifndef CMAC_SCALING_HPP
#define CMAC_SCALING_HPP

#include <float.h>
#include <stdint.h>

namespace cmac {

// Close to log2(1 + |value| / knee), with the value's sign: linear within the knee, and a parabola
// in each octave beyond. A knee of 0 leaves the value as it is.
constexpr double compressed(double value, double knee) {
  if (knee == 0) return value;
  double ratio = 1 + (value < 0 ? -value : value) / knee;
  if (!(ratio <= DBL_MAX)) return value < 0 ? -ratio : ratio;
  int octave = 0;
  for (; ratio >= 2; ratio /= 2) ++octave;
  const double size = octave + (ratio - 1) * (4 - (ratio - 1)) / 3;
  return value < 0 ? -size : size;
}

// An input's steps, as far as a multiplication tells them: well inside the range.
struct Line {
  static constexpr double kMargin = 1e-3;

  double low;
  double steps_per_unit;
  double slack;
  double end;  // the number of steps, less the margin

  constexpr double step(double value) const { return (value - low) * steps_per_unit + slack; }
  constexpr bool holds(double step) const { return (step > kMargin) & (step < end); }
  static constexpr uint16_t code(double step) {
    return static_cast<uint16_t>(1 + static_cast<int32_t>(step));
  }
};

// Gives the code 1 + floor((value - low) / (high - low) * steps). Unless the input wraps, a value
// out of range gets a code that the accelerator clamps and counts. NaN gets the first.
class Encoder {
 public:
  constexpr Encoder(double low, double high, uint32_t steps, bool wraps, double knee)
      : knee_(knee),
        high_(compressed(high, knee)),
        last_step_(steps - 1),
        line_{compressed(low, knee), 0, 0, steps - Line::kMargin},
        wraps_(wraps) {
    low = line_.low;
    // Halves keep a range near the largest double from overflowing.
    line_.steps_per_unit = steps / 2.0 / (high_ / 2 - low / 2);
    // Decimal boundaries such as 0.29 of 100 steps round to just under themselves in binary, so a
    // value that close counts as on the boundary.
    const double rounding = 8 * DBL_EPSILON * (high_ > -low ? high_ : -low) * line_.steps_per_unit;
    line_.slack = rounding < 1e-6 ? rounding : 1e-6;
  }

  constexpr uint16_t operator()(double value) const {
    value = compressed(value, knee_);
    const double step = line_.step(value);
    return Line::code(line_.holds(step) ? step : step_at_the_ends(value));
  }

  // With a knee, it holds no value.
  constexpr Line line() const { return knee_ == 0 ? line_ : Line{}; }
  constexpr bool is_clamped(uint16_t code) const { return code == 0 || code > last_step_ + 1; }

 private:
  static constexpr double rounded_down(double value) {
    constexpr double kAllAreWhole = 1LL << 52;
    if (!(value > -kAllAreWhole && value < kAllAreWhole)) return value;
    const auto whole = static_cast<double>(static_cast<int64_t>(value));
    return whole > value ? whole - 1 : whole;
  }

  constexpr double step_at_the_ends(double value) const {
    const double steps = last_step_ + 1;
    const double low = line_.low;
    if (!wraps_ && value < low) return -1;
    if (!wraps_ && value > high_) return steps;
    double step = rounded_down((value / 2 - low / 2) / (high_ / 2 - low / 2) * steps + line_.slack);
    if (wraps_) step -= steps * rounded_down(step / steps);
    if (!(step > 0 && step <= DBL_MAX)) return 0;
    return step < last_step_ ? step : last_step_;
  }

  double knee_;
  double high_;
  double last_step_;
  Line line_;
  bool wraps_;
};

struct InputScale {
  const char* name;
  double low;
  double high;
  uint32_t steps;  // equal parts of the range, whose codes start at 1
  bool wraps;
  double knee = 0;  // unless 0, the parts are equal on the scale of compressed()

  constexpr uint16_t encode(double value) const {
    return Encoder(low, high, steps, wraps, knee)(value);
  }
};

struct OutputScale {
  const char* name;
  double center;
  double unit;

  constexpr double decode(int32_t result) const { return center + unit * result; }

  // A target for training: the nearest, with ties away from the centre. NaN gives the centre.
  constexpr int32_t encode(double value) const {
    const double units = (value - center) / unit;
    if (units >= INT32_MAX) return INT32_MAX;
    if (!(units > INT32_MIN)) return units < 0 ? INT32_MIN : 0;
    const auto whole = static_cast<int32_t>(units);
    return whole + (units - whole >= 0.5) - (units - whole <= -0.5);
  }
};

}  // namespace cmac

#endif  // CMAC_SCALING_HPP
