// From networks and an architect's choices to RTL parameters.
#pragma once

#include <array>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "cmac_registers.hpp"
#include "core/descriptor.hpp"

namespace cmacsim::core {

// Depths that take the place of the usual ones, in the order of cmac::kBlocks.
using Stages = std::array<std::optional<uint32_t>, std::size(cmac::kBlocks)>;

// Each member is the scenario key accelerator.<member>. Those left empty follow from the networks.
struct Hardware {
  uint32_t lanes = 4;
  uint32_t weight_bits = 16;
  uint32_t sram_latency = 1;
  uint32_t command_depth = 4;
  bool single_port = false;
  bool multiplier = true;
  bool counters = true;
  bool frozen = false;
  bool stream = false;
  std::optional<uint32_t> stream_words;  // implies stream
  std::optional<uint32_t> result_depth;
  std::optional<uint32_t> banks;
  std::optional<uint32_t> weights;  // physical words for each output
  std::optional<uint32_t> inputs;
  std::optional<uint32_t> outputs;
  std::optional<uint32_t> overlays;
  std::optional<uint32_t> networks;
  cmac::Depth pipeline = cmac::Depth::kBalanced;
  Stages stages;
  cmac::BusKind bus = cmac::BusKind::kAxi4Lite;
  bool overlap_training = false;
  bool dsp = false;
  std::optional<bool> keep_weights;  // left empty, only an export does
};

// An accelerator and the networks placed in its memory.
struct Design {
  cmac::Build build;
  std::vector<Descriptor> networks;

  uint64_t physical_words() const { return uint64_t{build.banks} * build.bank_depth; }
  double kib() const { return physical_words() * build.outputs * build.weight_bits / 8192.0; }
};

// The smallest build that holds the networks, one after another. Throws SettingError.
Design design_for(std::vector<Descriptor> networks, const Hardware& hardware);

// Gives each block its depth, once the build has its other parameters. Throws SettingError.
void set_depths(cmac::Build& build, cmac::Depth pipeline, const Stages& stages = {});

// Cycles in which `lanes` lanes go through the overlays once.
constexpr uint32_t beats(uint32_t overlays, uint32_t lanes) {
  return (overlays + lanes - 1) / lanes;
}

// Words from BASE that a network takes up.
constexpr uint64_t extent(const cmac::NetworkRegisters& network, const cmac::Build& build) {
  return uint64_t{network.size} * (build.shared ? 1 : beats(network.overlay_count, build.lanes));
}

}  // namespace cmacsim::core
