// From input codes to levels: subtract, shift and clamp, then search the thresholds.
#pragma once

#include <algorithm>

#include "core/descriptor.hpp"
#include "core/overlay_array.hpp"

namespace cmacsim::core {

class Quantiser {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.quantiser_stages; }

  explicit Quantiser(const Descriptor& descriptor) : inputs_(descriptor.registers.input_count) {
    for (size_t at = 0; at < kFewSamples * inputs_; ++at) {
      const cmac::InputRegisters& input = descriptor.registers.input[at % inputs_];
      origin_[at] = static_cast<int32_t>(input.origin);
      difference_mask_[at] = input.wrap_cells != 0 ? 0xFFFF : -1;
      shift_[at] = input.shift;
      top_[at] = input.top;
    }
    std::copy_n(descriptor.thresholds.begin(), inputs_, thresholds_);
  }

  uint32_t level(size_t input, uint16_t code, uint32_t& clamps) const {
    const uint32_t value = clamped(input, code, clamps);
    return thresholds_[input].empty() ? value : thresholds_reached(thresholds_[input], value);
  }

  // The same for the `count` codes of a few samples, in an order that suits vectors.
  [[gnu::always_inline]] void find_levels(const uint16_t* codes, size_t count,
                                          uint32_t* __restrict levels, uint32_t& clamps) const {
    for (size_t at = 0; at < count; ++at) levels[at] = clamped(at, codes[at], clamps);
    for (size_t input = 0; input < inputs_; ++input) {
      for (size_t at = input; !thresholds_[input].empty() && at < count; at += inputs_)
        levels[at] = thresholds_reached(thresholds_[input], levels[at]);
    }
  }

 private:
  [[gnu::always_inline]] uint32_t clamped(size_t at, uint16_t code, uint32_t& clamps) const {
    const int32_t shifted = ((code - origin_[at]) & difference_mask_[at]) >> shift_[at];
    clamps += static_cast<uint32_t>(shifted) > top_[at];
    return std::min<uint32_t>(std::max(shifted, 0), top_[at]);
  }

  // The RTL's search, which also fixes what thresholds out of order do.
  static uint32_t thresholds_reached(const std::vector<uint16_t>& thresholds, uint32_t value) {
    const uint32_t count = thresholds.size();
    uint32_t level = 0;
    for (uint32_t bit = 1U << (31 - __builtin_clz(count)); bit != 0; bit >>= 1) {
      const uint32_t candidate = level | bit;
      const uint32_t reached =
          (candidate <= count) & (thresholds[std::min(candidate, count) - 1] <= value);
      level |= bit & -reached;
    }
    return level;
  }

  ByCode<int32_t> origin_{};
  ByCode<int32_t> difference_mask_{};  // cuts the sign off, for an input that wraps
  ByCode<uint32_t> shift_{};
  ByCode<uint32_t> top_{};
  size_t inputs_;
  std::vector<uint16_t> thresholds_[cmac::kMaxInputs];
};

}  // namespace cmacsim::core
