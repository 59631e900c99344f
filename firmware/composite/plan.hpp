// How a composite network is put together from the accelerator's resident networks.
//
// Each algorithm in this folder is a template over its access to them, which has:
//   using Number = ...;  // int32_t, or double for the reference
//   void submit(Kind, uint32_t network, const uint16_t* codes, const Number* operands,
//               Number* outputs);
//   void wait();  // until the outputs of all submitted commands have been stored
#pragma once

#include <stdint.h>

#include "cmac_registers.hpp"

namespace cmac {

enum class Composition : uint32_t { kPlain, kMultiResolution, kSop, kHcmac, kMsCmac, kDither };

// It has no pointers, so it is the same for every processor.
struct CompositePlan {
  static constexpr uint8_t kNoSource = 0xFF;

  Composition composition;
  uint32_t inputs;
  uint32_t targets;
  uint32_t networks;
  uint32_t kept_networks;  // the rest hold nothing from one recall to the next
  uint32_t parts;          // resolutions, modules, or dithered recalls
  uint32_t modules;        // SOP: those of them in use at first
  uint32_t groups;         // SOP: sets of networks, each of which covers every input
  uint32_t fraction_bits;  // SOP and HCMAC: 1.0 is 2^fraction_bits
  uint32_t steps;          // samples in the whole of training
  uint32_t stage_steps;    // samples until the next resolution or module joins in
  int32_t goal;            // SOP: no module is added while the RMS error is under this
  uint32_t cell_width;
  uint32_t hidden_levels;  // HCMAC
  uint32_t wrapping;       // a bit for each input
  uint16_t levels[kMaxInputs];
  // SOP and HCMAC: what each network reads. `inputs + n` stands for the output of network n.
  uint8_t sources[kMaxNetworks][2];
};

// Codes count from 1, as 0 stands for a value under the range.
constexpr uint16_t code_of(uint32_t level) { return level + 1; }
constexpr uint32_t level_of(uint16_t code, uint32_t levels) {
  return code == 0 ? 0 : code > levels ? levels - 1 : code - 1;
}

}  // namespace cmac
