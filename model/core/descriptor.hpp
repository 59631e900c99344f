// A network as the accelerator sees it: register values and tables.
#pragma once

#include <cstdint>
#include <vector>

#include "cmac_registers.hpp"
#include "core/settings.hpp"

namespace cmacsim::core {

struct Descriptor {
  cmac::NetworkRegisters registers;
  Layout layout = Layout::kPartitioned;
  std::vector<std::vector<uint16_t>> offsets;     // [input][overlay]
  std::vector<std::vector<uint16_t>> thresholds;  // [input][threshold_count]
  std::vector<uint16_t> bump;                     // [position in the cell], if shaped

  // Weights that the network can reach, for each output.
  uint64_t usable_words() const {
    return uint64_t{registers.size} * (layout == Layout::kShared ? 1 : registers.overlay_count);
  }
};

constexpr uint32_t top_level(const cmac::InputRegisters& input) {
  return input.threshold_count != 0 ? input.threshold_count : input.top;
}

// Throws SettingError. The number of overlays is limited only by the hardware that runs it.
Descriptor describe(const Settings& settings);

// Cells along one input in an overlay, counting the part cells at the ends.
uint32_t cell_count(const InputSettings& input, uint32_t width);

// The least `weights` with which Hash::kNone fits. It can pass 2^64.
double weights_without_hashing(const Settings& settings);

// Rate and smoothing after rounding to what the registers hold.
double effective_rate(const Descriptor& descriptor);
double effective_smoothing(const Descriptor& descriptor);

}  // namespace cmacsim::core
