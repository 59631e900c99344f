// From toggles to the energy of the cells. Wires, the clock tree and glitches are left out.
#pragma once

#include "cmacsim/cells/gate_simulator.hpp"

namespace cmacsim::cells {

struct CellEnergy {
  std::map<std::string, double> by_block_pj;
  double clock_pj = 0;  // the part of that which the flip-flops' clock pins take
};

// Charging a pin goes to the block of that pin's cell. Macros are not counted.
CellEnergy cell_energy(const Netlist& netlist, const Library& library, const Activity& activity,
                       double clock_mhz);

}  // namespace cmacsim::cells
