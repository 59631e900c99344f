// What a mapped netlist takes of its target.
#pragma once

#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/target/synthesis.hpp"

namespace cmacsim {

// An iCE40's logic cells are close to what packing will give.
Synthesis count_cells(const cells::Netlist& netlist, const Target& target);

// A path between two cells, in the names of the RTL. Either may be a port.
std::string path_between(const cells::Netlist& netlist, const std::string& from,
                         const std::string& to);

}  // namespace cmacsim
