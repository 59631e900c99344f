// A flat netlist as Yosys writes it, with each cell traced to a block of the RTL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace cmacsim::cells {

using Net = uint32_t;  // 0 and 1 are the constants
using Connections = std::map<std::string, std::vector<Net>>;

// The blocks that area and energy are put down to.
namespace block {
constexpr const char* kBus = "bus";
constexpr const char* kDescriptors = "descriptors";
constexpr const char* kQueues = "queues";
constexpr const char* kScheduler = "scheduler";
constexpr const char* kQuantiser = "quantiser";
constexpr const char* kAddresses = "address_generator";
constexpr const char* kHash = "hash_unit";
constexpr const char* kBasis = "basis_unit";
constexpr const char* kWeights = "weight_sram";
constexpr const char* kSumming = "summing_unit";
constexpr const char* kNormaliser = "normaliser";
constexpr const char* kUpdate = "update_unit";
constexpr const char* kCounters = "counters";
constexpr const char* kAll[] = {kBus,        kDescriptors, kQueues,  kScheduler, kQuantiser,
                                kAddresses,  kHash,        kBasis,   kWeights,   kSumming,
                                kNormaliser, kUpdate,      kCounters};
}  // namespace block

struct Cell {
  std::string name;
  std::string type;
  Connections inputs;
  Connections outputs;
  uint32_t rows = 0;  // of a memory macro
  bool is_clocked = false;
  // The register or memory that it is, or else the nearest that it feeds.
  std::string owner;
  const char* block = block::kBus;
};

struct Netlist {
  std::vector<Cell> cells;
  Connections ports;
  Net net_count = 2;
  Net clock = 0;
};

// That of the top module in a JSON file.
Netlist read_netlist(const std::filesystem::path& file, const std::string& top,
                     const std::string& clock_port);

}  // namespace cmacsim::cells
