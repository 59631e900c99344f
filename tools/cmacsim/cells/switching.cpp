#include "cmacsim/cells/switching.hpp"

namespace cmacsim::cells {

CellEnergy cell_energy(const Netlist& netlist, const Library& library, const Activity& activity,
                       double clock_mhz) {
  CellEnergy energy;
  std::vector<double> load_pf(netlist.net_count);
  for (const Cell& cell : netlist.cells) {
    if (cell.rows != 0) continue;
    const CellType& type = library.types.at(cell.type);
    double& block = energy.by_block_pj[cell.block];
    block += 1e-3 * type.leakage_nw * activity.cycles / clock_mhz;
    for (const InputPin& pin : type.inputs) {
      const Net net = cell.inputs.at(pin.name).at(0);
      const bool is_clock = net == netlist.clock;
      const double toggles = is_clock ? 2 * activity.cycles : activity.toggles[net];
      const double spent = toggles * (pin.toggle_pj + library.charging_pj(pin.load_pf));
      block += spent;
      energy.clock_pj += is_clock ? spent : 0;
      load_pf[net] += pin.load_pf;
    }
  }
  for (const Cell& cell : netlist.cells) {
    if (cell.rows != 0) continue;
    for (const OutputPin& pin : library.types.at(cell.type).outputs) {
      if (cell.outputs.count(pin.name) == 0) continue;
      for (const Net net : cell.outputs.at(pin.name))
        energy.by_block_pj[cell.block] += activity.toggles[net] * pin.toggle_pj(load_pf[net]);
    }
  }
  return energy;
}

}  // namespace cmacsim::cells
