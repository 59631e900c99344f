#include "cmacsim/cells/gate_simulator.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace cmacsim::cells {

GateSimulator::GateSimulator(const Netlist& netlist, const Library& library) : netlist_(netlist) {
  Net net_count = netlist.net_count;
  for (size_t index = 0; index < netlist.cells.size(); ++index) {
    const Cell& cell = netlist.cells[index];
    if (cell.rows != 0) {
      add_macro(index);
      continue;
    }
    const CellType& type = library.types.at(cell.type);
    if (!type.unusable.empty()) {
      throw InputError(
          library.file.string(),
          fmt::format("the function of {} is not clear: {}", in_quotes(cell.type), type.unusable),
          "Mark that cell dont_use");
    }
    add_cell(cell, type, net_count);
  }
  sort_gates(net_count);
  values_.resize(net_count);
  values_[1] = true;
  at_last_edge_ = values_;
  stale_.resize(gates_.size() / 64 + 1);
  for (size_t gate = 0; gate < gates_.size(); ++gate) stale_[gate / 64] |= 1ULL << gate % 64;
  restart_count();
}

// A flip-flop's state and next state get nets of their own.
void GateSimulator::add_cell(const Cell& cell, const CellType& type, Net& net_count) {
  std::vector<Net> inputs;
  inputs.reserve(kMostVariables);
  for (const InputPin& pin : type.inputs) inputs.push_back(cell.inputs.at(pin.name).at(0));
  if (type.next_state) {
    const State state = states_.emplace_back(State{net_count, net_count + 1});
    net_count += 2;
    inputs.push_back(state.now);
    gates_.push_back({*type.next_state, inputs, state.next});
    std::fill(inputs.begin(), inputs.end() - 1, 0);
  }
  for (const OutputPin& pin : type.outputs) {
    const auto nets = cell.outputs.find(pin.name);
    if (nets != cell.outputs.end() && !nets->second.empty())
      gates_.push_back({pin.function, inputs, nets->second[0]});
  }
}

void GateSimulator::add_macro(size_t index) {
  const Cell& cell = netlist_.cells[index];
  const Connections& in = cell.inputs;
  const bool has_one_port = in.count("address_i") != 0;
  const std::vector<Net>& data = in.at("write_data_i");
  macros_.push_back({index, in.at("read_i").at(0),
                     in.at(has_one_port ? "address_i" : "read_address_i"),
                     cell.outputs.at("read_data_o"), in.at("write_i"),
                     in.at(has_one_port ? "address_i" : "write_address_i"), data,
                     std::vector<bool>(cell.rows * data.size())});
}

void GateSimulator::sort_gates(Net net_count) {
  const auto list_readers = [&] {
    readers_.assign(net_count, {});
    for (uint32_t gate = 0; gate < gates_.size(); ++gate) {
      for (const Net net : gates_[gate].inputs) readers_[net].push_back(gate);
    }
  };
  list_readers();
  std::vector<uint32_t> waiting(gates_.size());
  for (const Gate& gate : gates_) {
    for (const uint32_t reader : readers_[gate.output]) ++waiting[reader];
  }
  std::vector<Gate> sorted;
  for (size_t gate = 0; gate < gates_.size(); ++gate) {
    if (waiting[gate] == 0) sorted.push_back(gates_[gate]);
  }
  for (size_t done = 0; done < sorted.size(); ++done) {
    for (const uint32_t reader : readers_[sorted[done].output]) {
      if (--waiting[reader] == 0) sorted.push_back(gates_[reader]);
    }
  }
  if (sorted.size() != gates_.size()) throw ToolError("the netlist has a combinational loop");
  gates_ = std::move(sorted);
  list_readers();
}

void GateSimulator::set(Net net, bool value) {
  if (values_[net] == value) return;
  values_[net] = value;
  changed_.push_back(net);
  for (const uint32_t gate : readers_[net]) stale_[gate / 64] |= 1ULL << gate % 64;
}

size_t GateSimulator::number_on(const std::vector<Net>& nets) const {
  size_t number = 0;
  for (size_t bit = 0; bit < nets.size(); ++bit) number |= size_t{values_[nets[bit]]} << bit;
  return number;
}

void GateSimulator::settle() {
  for (size_t word = 0; word < stale_.size(); ++word) {
    while (stale_[word] != 0) {
      const Gate& gate = gates_[64 * word + __builtin_ctzll(stale_[word])];
      stale_[word] &= stale_[word] - 1;
      set(gate.output, gate.function >> number_on(gate.inputs) & 1);
    }
  }
}

void GateSimulator::access(Macro& macro) {
  const size_t width = macro.write_data.size();
  uint64_t& accessed = activity_.accessed_bits[macro.cell];
  if (const size_t first = number_on(macro.read_address) * width; get(macro.reads)) {
    accessed += width;
    for (size_t bit = 0; bit < width && first < macro.bits.size(); ++bit)
      after_edge_.emplace_back(macro.read_data[bit], macro.bits[first + bit]);
  }
  const size_t first = number_on(macro.write_address) * width;
  const size_t part_bits = width / macro.writes.size();
  for (size_t part = 0; part < macro.writes.size() && first < macro.bits.size(); ++part) {
    if (!get(macro.writes[part])) continue;
    accessed += part_bits;
    for (size_t bit = part * part_bits; bit < (part + 1) * part_bits; ++bit)
      macro.bits[first + bit] = get(macro.write_data[bit]);
  }
}

void GateSimulator::clock() {
  ++activity_.cycles;
  for (const Net net : changed_) {
    activity_.toggles[net] += at_last_edge_[net] != values_[net];
    at_last_edge_[net] = values_[net];
  }
  changed_.clear();
  after_edge_.clear();
  for (Macro& macro : macros_) access(macro);
  for (const State& state : states_) set(state.now, get(state.next));
  for (const auto& [net, value] : after_edge_) set(net, value);
}

void GateSimulator::restart_count() {
  activity_ = {0, std::vector<uint64_t>(values_.size()),
               std::vector<uint64_t>(netlist_.cells.size())};
}

}  // namespace cmacsim::cells
