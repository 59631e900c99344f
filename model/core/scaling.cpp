#include "core/scaling.hpp"

#include <algorithm>
#include <cmath>

namespace cmacsim::core {

RowEncoder::RowEncoder(const std::vector<InputRange>& ranges,
                       const std::vector<InputSettings>& inputs)
    : lines_(inputs.size()), kernel_(best_kernels(cmac::Hash::kMixed, 0).encode) {
  for (size_t i = 0; i < inputs.size(); ++i) encoders_.emplace_back(ranges[i], inputs[i]);
  for (size_t at = 0; at < Lines::kCount * inputs.size(); ++at)
    lines_[at / Lines::kCount].set(at % Lines::kCount, encoders_[at % inputs.size()].line());
}

RowEncoder::Strays RowEncoder::operator()(const double* values, size_t rows,
                                          uint16_t* codes) const {
  Strays strays;
  const size_t inputs = encoders_.size();
  const auto encode_one = [&](size_t at, size_t input) {
    codes[at] = encoders_[input](values[at]);
    strays.clamped += encoders_[input].is_clamped(codes[at]);
    strays.are_finite &= std::isfinite(values[at]);
  };
  size_t at = 0;
  for (; rows >= Lines::kCount; rows -= Lines::kCount) {
    for (const Lines& lines : lines_) {
      const size_t first = std::exchange(at, at + Lines::kCount);
      // Callers do other work between blocks of rows, during which the next can arrive.
      for (size_t line = 0; line < Lines::kCount; line += 8)
        __builtin_prefetch(values + first + line + Lines::kCount * inputs);
      if (kernel_(lines, values + first, codes + first)) continue;
      for (size_t n = first; n < at; ++n)
        if (codes[n] == 0) encode_one(n, n % inputs);
    }
  }
  for (; rows != 0; --rows) {
    for (size_t input = 0; input < inputs; ++input) encode_one(at++, input);
  }
  return strays;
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

}  // namespace cmacsim::core
