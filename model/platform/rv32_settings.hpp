#pragma once

#include <cstdint>

#include "rv32/timing.hpp"

namespace cmacsim::platform {

// What follows when a device refuses an access.
enum class OnRefusal { kStop, kTrap, kIgnore };

struct Rv32Settings {
  rv32::Timing timing;
  uint32_t ram_kib = 4096;    // that the firmware must fit
  uint64_t quantum = 10'000;  // cycles that the processor may run ahead of the SystemC kernel
  uint64_t cycle_limit = 100'000'000;
  OnRefusal on_refusal = OnRefusal::kStop;
  // The rest of the system's interrupts: each takes the processor for `background_cycles`, and the
  // gaps between them are exponential with this mean. 0 for none.
  uint32_t background_gap = 0;
  uint32_t background_cycles = 200;
};

}  // namespace cmacsim::platform
