// The RTL's memories, and what each becomes on a target.
#pragma once

#include "cmacsim/target/target.hpp"

namespace cmacsim {

struct Memory {
  const char* block;
  uint32_t copies;
  uint32_t width;
  uint32_t rows;
  uint32_t parts = 1;  // that are written apart
  bool has_one_port = false;
  bool is_read = true;           // otherwise synthesis drops it
  uint32_t unread_top_bits = 0;  // a block that holds only these is dropped

  bool is_weights() const;
};

// Those with a clocked read. A short queue has none.
std::vector<Memory> memories_of(const core::Design& design);
std::vector<Memory> used_memories(const core::Design& design);

struct MemoryPlan {
  uint32_t ram_blocks = 0;  // or macros
  uint32_t single_port_rams = 0;
  bool queues_in_blocks = false;  // which Yosys has to be told
  double macros_um2 = 0;
  // By block of the RTL.
  std::map<std::string, double> stored_bits;    // in flip-flops
  std::map<std::string, double> read_ways;      // of the multiplexers after them, times their width
  std::map<std::string, double> lut_rams;       // in logic cells
  std::map<std::string, double> joining_cells;  // that choose between blocks
};

// On an FPGA it follows Yosys's costs, and needs no fit.
MemoryPlan plan_memories(const core::Design& design, const Target& target);

// The model of a macro on standard cells. `rows` and `width` are one instance's.
struct Macro {
  double area_um2;
  double access_ns;
  double bit_pj;  // to read or write
};
Macro macro_for(uint32_t rows, uint32_t width, bool has_one_port, bool is_weights,
                const Target& target);

}  // namespace cmacsim
