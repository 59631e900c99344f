// From input codes to levels: subtract, shift and clamp, then search the thresholds.
#pragma once

#include <algorithm>

#include "core/descriptor.hpp"

namespace cmacsim::core {

class Quantiser {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.quantiser_stages; }

  explicit Quantiser(const Descriptor& descriptor) {
    for (uint32_t i = 0; i < descriptor.registers.input_count; ++i) {
      const cmac::InputRegisters& each = descriptor.registers.input[i];
      const uint32_t count = descriptor.thresholds[i].size();
      inputs_[i] = {static_cast<int32_t>(each.origin),
                    each.wrap_cells != 0 ? 0xFFFF : -1,
                    each.shift,
                    each.top,
                    count,
                    descriptor.thresholds[i]};
    }
  }

  uint32_t level(uint32_t i, uint16_t code, uint64_t& clamps) const {
    const Input& input = inputs_[i];
    const int32_t shifted = ((code - input.origin) & input.difference_mask) >> input.shift;
    uint32_t value = shifted;
    if (value > input.top) {
      ++clamps;
      value = shifted < 0 ? 0 : input.top;
    }
    return input.count == 0 ? value : thresholds_reached(input, value);
  }

 private:
  struct Input {
    int32_t origin;
    int32_t difference_mask;  // cuts the sign off, for an input that wraps
    uint32_t shift;
    uint32_t top;
    uint32_t count;  // of thresholds
    std::vector<uint16_t> thresholds;
  };

  // The RTL's search, which also fixes what thresholds out of order do.
  static uint32_t thresholds_reached(const Input& input, uint32_t value) {
    const uint32_t count = input.count;
    uint32_t level = 0;
    for (uint32_t bit = 1U << (31 - __builtin_clz(count)); bit != 0; bit >>= 1) {
      const uint32_t candidate = level | bit;
      const uint32_t reached =
          (candidate <= count) & (input.thresholds[std::min(candidate, count) - 1] <= value);
      level |= bit & -reached;
    }
    return level;
  }

  Input inputs_[cmac::kMaxInputs] = {};
};

}  // namespace cmacsim::core
