// The netlist of an exported top module, in the place of the verilated RTL. It has no trace port.
#pragma once

#include <memory>

#include "cmacsim/cells/gate_simulator.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::cells {

// Both must outlive the pins.
std::unique_ptr<testbench::Pins> gate_pins(GateSimulator& gates, const Netlist& netlist);

}  // namespace cmacsim::cells
