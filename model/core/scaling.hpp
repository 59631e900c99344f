// Between the user's units and the accelerator's integers, by the firmware's own arithmetic.
#pragma once

#include <cstdint>
#include <vector>

#include "core/kernels.hpp"
#include "core/settings.hpp"
#include "firmware/scaling.hpp"

namespace cmacsim::core {

struct InputRange {
  double low = 0;
  double high = 1;
};

using cmac::compressed;

struct InputEncoder : cmac::Encoder {
  static_assert(kFirstCode == 1);
  InputEncoder(InputRange range, const InputSettings& input)
      : Encoder(range.low, range.high, input.thresholds.empty() ? input.levels : kMaxLevels,
                input.wraps, input.knee) {}
};

inline uint16_t encode(double x, InputRange range, const InputSettings& input) {
  return InputEncoder(range, input)(x);
}

// Encodes whole rows, many values at a time.
class RowEncoder {
 public:
  RowEncoder(const std::vector<InputRange>& ranges, const std::vector<InputSettings>& inputs);

  struct Strays {
    size_t clamped = 0;
    bool are_finite = true;
  };
  // Values and codes are by [row][input].
  Strays operator()(const double* values, size_t rows, uint16_t* codes) const;

 private:
  std::vector<InputEncoder> encoders_;
  std::vector<Lines> lines_;  // of as many rows as one has entries
  Encode kernel_;
};

// InputSettings::thresholds for boundaries in the user's units. A value on a boundary is above it.
std::vector<uint16_t> encode_thresholds(const std::vector<double>& boundaries, InputRange range,
                                        double knee = 0);

struct OutputScale {
  double center = 0;
  double unit = 1;  // the user's units in one step of a result

  // Weights span ±headroom * largest_deviation / overlays.
  static OutputScale fit(double center, double largest_deviation, double headroom,
                         uint32_t overlays, uint32_t weight_bits);
  int32_t encode(double value) const { return cmac::OutputScale{"", center, unit}.encode(value); }
  double decode(int32_t result) const { return cmac::OutputScale{"", center, unit}.decode(result); }
};

}  // namespace cmacsim::core
