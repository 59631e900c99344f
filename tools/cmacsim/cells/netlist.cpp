#include "cmacsim/cells/netlist.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <queue>

#include "support/text.hpp"

namespace cmacsim::cells {
namespace {

// The first that a register's path holds decides.
constexpr std::pair<const char*, const char*> kBlockOfInstance[] = {
    {"_queue.", block::kQueues},
    {".quantiser.", block::kQuantiser},
    {".address_generator.", block::kAddresses},
    {".hash_unit.", block::kHash},
    {".basis_unit.", block::kBasis},
    {".normaliser.", block::kNormaliser},
    {".summing_unit.", block::kSumming},
    {".update_unit.", block::kUpdate},
    {".weight_sram.", block::kWeights},
    {".arbiter.", block::kWeights},
    {".performance_counters.", block::kCounters},
    {".descriptor_", block::kDescriptors},
    {".scheduler.", block::kScheduler},
    {".datapath.", block::kScheduler}};

const char* block_of(const std::string& path) {
  for (const auto& [instance, name] : kBlockOfInstance) {
    if (path.find(instance) != std::string::npos) return name;
  }
  return block::kBus;
}

// A net has a name in each module that it passes through. The RTL's suffixes tell where it starts.
int nearness_to_driver(const std::string& name) {
  const int depth = std::count(name.begin(), name.end(), '.');
  if (name.find(".words[") != std::string::npos || ends_with(name, "_q")) return 300 + depth;
  return ends_with(name, "_o") ? 200 + depth : ends_with(name, "_i") ? 1 : 100 + depth;
}

std::vector<Net> nets_of(const nlohmann::json& bits, Net& count) {
  std::vector<Net> nets;
  for (const nlohmann::json& bit : bits) {
    nets.push_back(bit.is_number() ? bit.get<Net>() : bit == "1");
    count = std::max(count, nets.back() + 1);
  }
  return nets;
}

void name_registers(Netlist& netlist, const nlohmann::json& names) {
  std::vector<std::pair<int, const std::string*>> best(netlist.net_count);
  for (const auto& [name, wire] : names.get_ref<const nlohmann::json::object_t&>()) {
    const int nearness = name[0] == '$' || name[0] == '_' ? 0 : nearness_to_driver(name);
    for (const nlohmann::json& bit : wire.at("bits")) {
      if (bit.is_number() && bit < best.size() && nearness > best[bit].first)
        best[bit] = {nearness, &name};
    }
  }
  for (Cell& cell : netlist.cells) {
    if (!cell.is_clocked) continue;
    if (cell.name[0] != '$' && cell.name[0] != '_') cell.owner = cell.name;
    for (const auto& [pin, nets] : cell.outputs) {
      for (const Net net : nets) {
        if (cell.owner.empty() && best[net].second != nullptr) cell.owner = *best[net].second;
      }
    }
  }
}

void spread_owners(Netlist& netlist) {
  std::vector<Cell*> drivers(netlist.net_count);
  std::queue<const Cell*> reached;
  for (Cell& cell : netlist.cells) {
    for (const auto& [pin, nets] : cell.outputs) {
      for (const Net net : nets) drivers[net] = &cell;
    }
    if (!cell.owner.empty()) reached.push(&cell);
  }
  for (; !reached.empty(); reached.pop()) {
    for (const auto& [pin, nets] : reached.front()->inputs) {
      for (const Net net : nets) {
        if (drivers[net] == nullptr || !drivers[net]->owner.empty()) continue;
        drivers[net]->owner = reached.front()->owner;
        reached.push(drivers[net]);
      }
    }
  }
  for (Cell& cell : netlist.cells) cell.block = block_of(cell.owner);
}

}  // namespace

Netlist read_netlist(const std::filesystem::path& file, const std::string& top,
                     const std::string& clock_port) {
  const nlohmann::json whole = nlohmann::json::parse(std::ifstream(file));
  const nlohmann::json& modules = whole.at("modules");
  const nlohmann::json& module = modules.at(top);
  Netlist netlist;
  for (const auto& [name, port] : module.at("ports").items())
    netlist.ports[name] = nets_of(port.at("bits"), netlist.net_count);
  netlist.clock = netlist.ports.at(clock_port).at(0);
  for (const auto& [name, entry] : module.at("cells").items()) {
    Cell& cell = netlist.cells.emplace_back();
    cell.name = name;
    cell.type = entry.at("type");
    for (const auto& [pin, bits] : entry.at("connections").items()) {
      const bool is_input = entry.at("port_directions").at(pin) == "input";
      const std::vector<Net> nets = nets_of(bits, netlist.net_count);
      cell.is_clocked |= is_input && nets == std::vector{netlist.clock};
      (is_input ? cell.inputs : cell.outputs)[pin] = nets;
    }
    if (ends_with(cell.type, "_port_ram")) {
      const std::string depth = modules.at(cell.type).at("parameter_default_values").at("DEPTH");
      cell.rows = std::stoul(depth, nullptr, 2);
    }
  }
  name_registers(netlist, module.at("netnames"));
  spread_owners(netlist);
  return netlist;
}

}  // namespace cmacsim::cells
