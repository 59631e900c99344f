#include "core/scaling.hpp"

#include <algorithm>
#include <cmath>

namespace cmacsim::core {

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

}  // namespace cmacsim::core
