// Between the user's units and the accelerator's integers.
#pragma once

#include <cstdint>
#include <vector>

#include "core/settings.hpp"

namespace cmacsim::core {

struct InputRange {
  double low = 0;
  double high = 1;
};

// Close to log2(1 + |x| / knee), with the sign of x: linear within the knee, and logarithmic
// beyond. It is a parabola in each octave, so firmware gets the same bits with no library. A knee
// of 0 leaves x as it is.
double compressed(double x, double knee);

// Gives the code whose level is floor((x - low) / (high - low) * levels). A value outside the range
// gets a code that the quantiser clamps and counts, unless the input wraps.
class InputEncoder {
 public:
  InputEncoder(InputRange range, const InputSettings& input);

  uint16_t operator()(double x) const {
    if (knee_ != 0) x = compressed(x, knee_);
    const double step = (x - low_) * steps_per_unit_ + slack_;
    return step >= 1 && step < last_step_ ? kFirstCode + static_cast<int32_t>(step)
                                          : at_the_ends(x);
  }

 private:
  uint16_t at_the_ends(double x) const;

  double knee_;
  double low_;
  double high_;
  double last_step_;
  double steps_per_unit_;
  double slack_;
  bool wraps_;
};

inline uint16_t encode(double x, InputRange range, const InputSettings& input) {
  return InputEncoder(range, input)(x);
}

// InputSettings::thresholds for boundaries in the user's units. A value on a boundary is above it.
std::vector<uint16_t> encode_thresholds(const std::vector<double>& boundaries, InputRange range,
                                        double knee = 0);

struct OutputScale {
  double center = 0;
  double unit = 1;  // the user's units in one step of a result

  // Weights span ±headroom * largest_deviation / overlays.
  static OutputScale fit(double center, double largest_deviation, double headroom,
                         uint32_t overlays, uint32_t weight_bits);
  int32_t encode(double value) const;
  double decode(int32_t result) const { return center + unit * result; }
};

}  // namespace cmacsim::core
