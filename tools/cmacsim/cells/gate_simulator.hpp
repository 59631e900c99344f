// Simulates standard cells and memory macros cycle by cycle, with no delays, and counts toggles.
#pragma once

#include "cmacsim/cells/library.hpp"
#include "cmacsim/cells/netlist.hpp"

namespace cmacsim::cells {

struct Activity {
  uint64_t cycles = 0;
  std::vector<uint64_t> toggles;        // by net, from one rising edge to the next
  std::vector<uint64_t> accessed_bits;  // by cell; 0 but for macros
};

// Only gates whose inputs have changed are looked at, so idle cycles cost little.
class GateSimulator {
 public:
  // `netlist` must outlive it. Throws InputError if a cell's function is not known.
  GateSimulator(const Netlist& netlist, const Library& library);

  bool get(Net net) const { return values_[net]; }
  void set(Net net, bool value);
  void settle();
  // Takes a rising edge of the clock, from a settled state.
  void clock();

  const Activity& activity() const { return activity_; }
  void restart_count();

 private:
  struct Gate {
    TruthTable function;
    std::vector<Net> inputs;
    Net output;
  };
  struct State {
    Net now;
    Net next;
  };
  struct Macro {
    size_t cell;
    Net reads;
    const std::vector<Net>&read_address, &read_data, &writes, &write_address, &write_data;
    std::vector<bool> bits;
  };

  void add_cell(const Cell& cell, const CellType& type, Net& net_count);
  void add_macro(size_t index);
  void sort_gates(Net net_count);
  size_t number_on(const std::vector<Net>& nets) const;
  void access(Macro& macro);

  const Netlist& netlist_;
  std::vector<Gate> gates_;  // each after those that drive it
  std::vector<State> states_;
  std::vector<Macro> macros_;
  std::vector<std::vector<uint32_t>> readers_;  // by net
  std::vector<uint64_t> stale_;                 // a bit for each gate
  std::vector<uint8_t> values_;
  std::vector<uint8_t> at_last_edge_;
  std::vector<Net> changed_;
  std::vector<std::pair<Net, bool>> after_edge_;
  Activity activity_;
};

}  // namespace cmacsim::cells
