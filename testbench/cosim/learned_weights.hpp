// The weights that firmware has left in the accelerator.
#pragma once

#include "core/hardware.hpp"
#include "platform/rv32_cpu.hpp"
#include "testbench/harness/event_writer.hpp"

namespace cmacsim::testbench {

// Reads those of the first `networks` over the bus, after the firmware has exited, and sends them
// as Channel::kWeight. It sends none if the firmware has set those networks up in another way than
// the design has, as they would then mean something else.
void send_learned_weights(platform::Rv32Cpu& cpu, const core::Design& design, uint32_t networks,
                          EventWriter& events);

}  // namespace cmacsim::testbench
