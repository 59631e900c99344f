// Finds each input's cell in every overlay. One division for each input serves them all.
#pragma once

#include <algorithm>

#include "core/descriptor.hpp"
#include "core/overlay_array.hpp"

namespace cmacsim::core {

struct Cells {
  uint32_t inputs;
  uint32_t overlays;
  uint32_t width;
  uint32_t padded = pad_overlays(overlays);
  OverlayArray<int32_t> offsets =
      OverlayArray<int32_t>(size_t{inputs} * padded);  // [input][padded]
};

class AddressGenerator {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.address_stages; }

  explicit AddressGenerator(const Descriptor& descriptor)
      : cells_{descriptor.registers.input_count, descriptor.registers.overlay_count,
               descriptor.registers.width},
        width_reciprocal_(UINT32_MAX / cells_.width) {
    for (size_t i = 0; i < cells_.inputs; ++i) {
      std::copy_n(descriptor.offsets[i].begin(), cells_.overlays,
                  &cells_.offsets[i * cells_.padded]);
    }
  }

  // Returns the cell that the level has with no offset, and gives the largest offset that keeps it
  // there.
  uint32_t split(uint32_t level, int32_t& limit) const {
    const uint32_t cell = uint64_t{level + 1} * width_reciprocal_ >> 32;
    limit = static_cast<int32_t>((cell + 1) * cells_.width - 1 - level);
    return cell;
  }

  const Cells& cells() const { return cells_; }
  uint32_t position(uint32_t input, uint32_t level, uint32_t overlay) const {
    return (level + cells_.offsets[size_t{input} * cells_.padded + overlay]) % cells_.width;
  }

 private:
  Cells cells_;
  uint32_t width_reciprocal_;
};

}  // namespace cmacsim::core
