#include "core/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cmacsim::core {
namespace {

// Which of `steps` equal parts of the range holds x. Decimal boundaries such as 0.29 of 100 steps
// round to just under themselves in binary, so a value that close counts as on the boundary.
double step_of(double x, InputRange range, uint32_t steps) {
  constexpr double kRoundingSteps = 4 * std::numeric_limits<double>::epsilon();
  // Halves keep a range near the largest double from overflowing.
  const double span = range.high / 2 - range.low / 2;
  if (!(span > 0)) return x == range.low ? 0 : std::copysign(steps + 1, x - range.low);
  const double magnitude = std::max(std::abs(range.low), std::abs(range.high));
  const double slack = std::min(kRoundingSteps * (magnitude / span) * steps, 1e-6);
  return std::floor((x / 2 - range.low / 2) / span * steps + slack);
}

}  // namespace

uint16_t encode(double x, InputRange range, const InputSettings& input) {
  const uint32_t steps = input.thresholds.empty() ? input.levels : kMaxLevels;
  double step = step_of(x, range, steps);
  if (input.wraps) {
    step = std::isfinite(step) ? step - steps * std::floor(step / steps) : 0;
  } else if (x <= range.high) {
    step = std::min<double>(step, steps - 1);
  }
  return kFirstCode + std::clamp<double>(step, x < range.low && !input.wraps ? -1 : 0, steps);
}

std::vector<uint16_t> encode_thresholds(const std::vector<double>& boundaries, InputRange range) {
  std::vector<uint16_t> thresholds;
  thresholds.reserve(boundaries.size());
  for (const double boundary : boundaries) {
    const double step = step_of(boundary, range, kMaxLevels);
    thresholds.push_back(std::clamp<double>(step, 0, kMaxLevels - (boundary <= range.high)));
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
