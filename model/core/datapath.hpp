// From located samples to their results and updates, vectorised for the processor that runs it.
#pragma once

#include "core/arithmetic.hpp"
#include "core/overlay_array.hpp"

namespace cmacsim::core {

// A located sample has each overlay's word. With a basis, its basis value and its share of an
// update follow, and then the gain of the output.
struct Datapath {
  uint32_t overlays;
  uint32_t outputs;
  uint32_t weight_bits;
  uint32_t sum_bits;
  uint64_t words_per_output;
  bool shaped;
  bool partitioned;
  uint32_t padded = pad_overlays(overlays);
  uint32_t located_size = shaped ? 3 * padded + kOverlayPadding : padded;
  Factor rate{0};
  Factor smoothing_gain{0};
  Factor smoothing_decay{0};
  OverlayArray<int32_t> recalled = OverlayArray<int32_t>(padded);
  OverlayArray<int32_t> steps = OverlayArray<int32_t>(padded);
};

// Commands of one kind. The first three arrays are by [sample].
struct Commands {
  cmac::Kind kind;
  const int32_t* located;
  const int32_t* operands;
  int32_t* results;
  size_t count;
  const uint32_t* order = nullptr;  // the numbers of the samples to run; with none, the first
};

// Returns how many weights saturated.
using RunCommands = uint64_t (*)(Datapath&, const Commands&, int32_t* memory);
RunCommands best_datapath(bool learns, bool shaped);

}  // namespace cmacsim::core
