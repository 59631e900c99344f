#include "cmacsim/network/network.hpp"

#include <algorithm>
#include <cmath>

namespace cmacsim {

uint64_t Network::weight_count() const {
  uint64_t count = 0;
  for (const Part& part : parts) count += part.weight_count();
  return count;
}

core::Design Network::design(const core::Hardware& hardware) const {
  std::vector<core::Descriptor> descriptors;
  descriptors.reserve(parts.size());
  for (const Part& part : parts) descriptors.push_back(part.descriptor);
  return core::design_for(descriptors, hardware);
}

std::vector<uint16_t> Network::input_codes(const Rows& rows) const {
  std::vector<uint16_t> codes(rows.inputs.size());
  core::RowEncoder(ranges, inputs)(rows.inputs.data(), codes.size() / inputs.size(), codes.data());
  return codes;
}

std::vector<int32_t> Network::target_codes(const Rows& rows) const {
  return encode(scales, rows.targets);
}

void Network::level_fractions(const double* values, const uint16_t* codes,
                              double* fractions) const {
  for (size_t i = 0; i < inputs.size(); ++i) {
    const double levels = inputs[i].levels;
    const double level = std::clamp<double>(codes[i], core::kFirstCode, levels) - core::kFirstCode;
    const double past =
        (values[i] - ranges[i].low) / (ranges[i].high - ranges[i].low) * levels - level;
    const double turns = inputs[i].wraps ? std::round((past - 0.5) / levels) : 0;
    fractions[i] = std::clamp(past - turns * levels, 0.0, 1.0);
  }
}

std::vector<uint64_t> Network::count_clamped(const std::vector<uint16_t>& codes) const {
  std::vector<uint64_t> counts(inputs.size());
  for (size_t input = 0; input < counts.size(); ++input) {
    for (size_t i = input; i < codes.size(); i += counts.size()) {
      counts[input] += codes[i] < core::kFirstCode || codes[i] > steps(input);
    }
  }
  return counts;
}

std::vector<int32_t> encode(const std::vector<core::OutputScale>& scales,
                            const std::vector<double>& values) {
  std::vector<int32_t> codes(values.size());
  for (size_t output = 0; output < scales.size(); ++output) {
    for (size_t i = output; i < codes.size(); i += scales.size())
      codes[i] = scales[output].encode(values[i]);
  }
  return codes;
}

void decode(const std::vector<core::OutputScale>& scales, const int32_t* results, size_t count,
            double* values) {
  for (size_t output = 0; output < scales.size(); ++output) {
    const core::OutputScale scale = scales[output];
    for (size_t i = output; i < count; i += scales.size()) values[i] = scale.decode(results[i]);
  }
}

std::vector<double> decode(const std::vector<core::OutputScale>& scales,
                           const std::vector<int32_t>& results) {
  std::vector<double> values(results.size());
  decode(scales, results.data(), results.size(), values.data());
  return values;
}

}  // namespace cmacsim
