// Finds each input's cell in every overlay. One division for each input serves them all.
#pragma once

#include <algorithm>

#include "core/descriptor.hpp"
#include "core/kernels.hpp"

namespace cmacsim::core {

class AddressGenerator {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.address_stages; }

  explicit AddressGenerator(const Descriptor& descriptor)
      : cells_{descriptor.registers.input_count, descriptor.registers.overlay_count,
               descriptor.registers.width},
        width_reciprocal_((uint64_t{1} << 32) / cells_.width + 1) {
    for (size_t i = 0; i < cells_.inputs; ++i) {
      std::copy_n(descriptor.offsets[i].begin(), cells_.overlays,
                  &cells_.offsets[i * cells_.padded]);
    }
  }

  // Returns the cell that the level has with no offset, and notes in cells() where it has the next.
  uint32_t split(uint32_t input, uint32_t level) {
    const uint32_t cell = level * width_reciprocal_ >> 32;
    levels_[input] = level;
    cells_.limit[input] = static_cast<int32_t>((cell + 1) * cells_.width - 1 - level);
    return cell;
  }

  const Cells& cells() const { return cells_; }
  uint32_t level(uint32_t input) const { return levels_[input]; }
  uint32_t position(uint32_t input, uint32_t overlay) const {
    return (level(input) + cells_.offsets[size_t{input} * cells_.padded + overlay]) % cells_.width;
  }

 private:
  Cells cells_;
  uint64_t width_reciprocal_;
  uint32_t levels_[cmac::kMaxInputs] = {};
};

}  // namespace cmacsim::core
