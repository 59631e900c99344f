// What a mapped netlist takes of its target.
#pragma once

#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/target/target.hpp"

namespace cmacsim {

struct Synthesis : Footprint {
  uint32_t luts = 0;
  uint32_t multipliers = 0;       // in the RTL, before mapping
  std::string misfit;             // why it does not go on the part; empty if it does
  std::filesystem::path netlist;  // in the cache
};

// An iCE40's logic cells are close to what packing will give.
Synthesis count_cells(const cells::Netlist& netlist, const Target& target);

// A path between two cells, in the names of the RTL. Either may be a port.
std::string path_between(const cells::Netlist& netlist, const std::string& from,
                         const std::string& to);

}  // namespace cmacsim
