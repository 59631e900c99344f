#include "core/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cmacsim::core {

double compressed(double x, double knee) {
  if (knee == 0) return x;
  const double ratio = 1 + std::abs(x) / knee;
  if (!std::isfinite(ratio)) return x * HUGE_VAL;
  const int octave = std::ilogb(ratio);
  const double past = std::ldexp(ratio, -octave) - 1;
  return std::copysign(octave + past * (4 - past) / 3, x);
}

InputEncoder::InputEncoder(InputRange range, const InputSettings& input)
    : knee_(input.knee),
      low_(compressed(range.low, knee_)),
      high_(compressed(range.high, knee_)),
      last_step_((input.thresholds.empty() ? input.levels : kMaxLevels) - 1),
      wraps_(input.wraps) {
  // Halves keep a range near the largest double from overflowing.
  steps_per_unit_ = (last_step_ + 1) / 2 / (high_ / 2 - low_ / 2);
  // Decimal boundaries such as 0.29 of 100 steps round to just under themselves in binary, so a
  // value that close counts as on the boundary.
  constexpr double kRounding = 8 * std::numeric_limits<double>::epsilon();
  slack_ = std::min(1e-6, kRounding * std::max(std::abs(low_), std::abs(high_)) * steps_per_unit_);
}

uint16_t InputEncoder::at_the_ends(double x) const {
  const double steps = last_step_ + 1;
  if (!wraps_ && x < low_) return kFirstCode - 1;
  if (!wraps_ && x > high_) return kFirstCode + steps;
  const double half_span = high_ / 2 - low_ / 2;
  const double step = std::floor((x / 2 - low_ / 2) / half_span * steps + slack_);
  if (!std::isfinite(step)) return kFirstCode;
  return kFirstCode +
         std::clamp(wraps_ ? step - steps * std::floor(step / steps) : step, 0.0, last_step_);
}

std::vector<uint16_t> encode_thresholds(const std::vector<double>& boundaries, InputRange range,
                                        double knee) {
  const InputEncoder finest(range, {kMaxLevels, false, {}, knee});
  std::vector<uint16_t> thresholds;
  thresholds.reserve(boundaries.size());
  for (const double boundary : boundaries) {
    thresholds.push_back(std::max<uint32_t>(finest(boundary), kFirstCode) - kFirstCode);
  }
  return thresholds;
}

OutputScale OutputScale::fit(double center, double largest_deviation, double headroom,
                             uint32_t overlays, uint32_t weight_bits) {
  const double steps = std::ldexp(overlays, static_cast<int>(weight_bits) - 1);
  return {center, (largest_deviation > 0 ? largest_deviation : 1) / steps * headroom};
}

int32_t OutputScale::encode(double value) const {
  using Limits = std::numeric_limits<int32_t>;
  return std::clamp<double>(std::round((value - center) / unit), Limits::min(), Limits::max());
}

}  // namespace cmacsim::core
