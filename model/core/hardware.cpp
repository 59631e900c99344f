#include "core/hardware.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/network.hpp"

namespace cmacsim::core {
namespace {

constexpr uint32_t kMaxLanes = 32;

void raise(uint32_t& parameter, uint32_t needed) { parameter = std::max(parameter, needed); }

uint32_t bits_to_hold(uint32_t value) { return cmac::clog2(value + 1); }

void make_room_for(const Descriptor& network, cmac::Build& build) {
  const cmac::NetworkRegisters& registers = network.registers;
  raise(build.inputs, registers.input_count);
  raise(build.outputs, registers.output_count);
  raise(build.overlays, registers.overlay_count);
  raise(build.cell_width, registers.width);
  raise(build.basis, registers.shaped);
  raise(build.smoothing, Factor(registers.smoothing_decay).mantissa() != 0);
  raise(build.hash_mixed, registers.hash == static_cast<uint32_t>(cmac::Hash::kMixed));
  raise(build.hash_polynomial, registers.hash == static_cast<uint32_t>(cmac::Hash::kPolynomial));
  raise(build.hash_remainder, registers.hash == static_cast<uint32_t>(cmac::Hash::kRemainder));
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    raise(build.level_bits, bits_to_hold(registers.input[i].top));
    raise(build.cell_bits, bits_to_hold(top_level(registers.input[i]) / registers.width + 1));
    raise(build.threshold_bits, bits_to_hold(registers.input[i].threshold_count));
    raise(build.wrap, registers.input[i].wrap_cells != 0);
  }
}

void widen(uint32_t& parameter, std::optional<uint32_t> chosen, const char* name) {
  if (chosen.value_or(parameter) < parameter) {
    throw SettingError(fmt::format("accelerator.{}", name),
                       fmt::format("the network needs {} {} and the hardware has {}; raise this "
                                   "setting or leave it out",
                                   parameter, name, *chosen));
  }
  parameter = chosen.value_or(parameter);
}

uint32_t power_of_two(uint32_t value, uint32_t most, const char* name) {
  if (__builtin_popcount(value) == 1 && value <= most) return value;
  throw SettingError(fmt::format("accelerator.{}", name),
                     fmt::format("{} is not a power of two from 1 to {}; use one", value, most));
}

void place_in_memory(Design& design, const Hardware& hardware) {
  constexpr uint32_t kMaxBanks = 64;
  cmac::Build& build = design.build;
  build.lanes =
      std::min(power_of_two(hardware.lanes, kMaxLanes, "lanes"), 1U << cmac::clog2(build.overlays));
  if (hardware.banks && !build.shared && *hardware.banks != hardware.lanes) {
    throw SettingError("accelerator.banks",
                       "the partitioned layout has one bank for each lane; leave this out, or "
                       "use network.layout = \"shared\"");
  }
  build.banks = build.shared
                    ? power_of_two(hardware.banks.value_or(2 * build.lanes), kMaxBanks, "banks")
                    : build.lanes;
  uint64_t used = 0;
  for (Descriptor& network : design.networks) {
    network.registers.base = used;
    used += extent(network.registers, build);
  }
  const uint64_t needed = build.shared ? used : used * build.banks;
  if (std::max<uint64_t>(needed, hardware.weights.value_or(0)) > kMaxWeights) {
    throw SettingError(
        needed > kMaxWeights ? "network.weights" : "accelerator.weights",
        fmt::format("the accelerator holds at most {} weights; use fewer", kMaxWeights));
  }
  uint32_t words = needed;
  widen(words, hardware.weights, "weights");
  build.bank_depth = (words + build.banks - 1) / build.banks;
}

// A result slot is held from a command's start until its result is taken, so streaming at full
// rate needs one for each command in the pipeline.
uint32_t result_depth_for_full_rate(const Design& design) {
  const cmac::Build& build = design.build;
  constexpr uint32_t kDeepestQueue = 64;
  const uint32_t stages =
      build.front_cycles() + build.sram_cycles() + build.sum_cycles() + build.result_stages + 1;
  uint32_t depth = 4;
  for (const Descriptor& network : design.networks) {
    const uint32_t interval =
        std::max(beats(network.registers.overlay_count, build.lanes), build.start_interval());
    raise(depth, 1 + (stages + interval - 1) / interval);
  }
  return std::min(depth, kDeepestQueue);
}

std::string key_of(const cmac::Block& block) {
  return fmt::format("accelerator.stages.{}", block.name);
}

std::string key_of(const cmac::Parameter& parameter) {
  if (parameter.member == &cmac::Build::threshold_bits) return "network.levels";
  for (const cmac::Block& block : cmac::kBlocks) {
    if (block.stages == parameter.member) return key_of(block);
  }
  std::string key = fmt::format("accelerator.{}", parameter.name);
  std::transform(key.begin(), key.end(), key.begin(), ::tolower);
  return key;
}

void check_build(const cmac::Build& build) {
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    const uint32_t value = build.*parameter.member;
    if (value >= parameter.min && value <= parameter.max) continue;
    throw SettingError(key_of(parameter),
                       fmt::format("the accelerator would need {} = {}; it can have {} to {}",
                                   parameter.name, value, parameter.min, parameter.max));
  }
  if (build.basis && !build.multiplier) {
    throw SettingError("accelerator.multiplier",
                       "a higher-order basis needs multipliers; allow them, or use "
                       "network.basis = \"binary\"");
  }
  if (build.frozen && build.networks != 1) {
    throw SettingError("accelerator.frozen", "a frozen build holds one network; leave this out");
  }
  if (build.overlap && build.shared) {
    throw SettingError(
        "accelerator.overlap_training",
        "in the shared layout any overlay can meet any other's weight, and reads and writes "
        "share one crossbar; leave this out, or use network.layout = \"partitioned\"");
  }
}

}  // namespace

void set_depths(cmac::Build& build, cmac::Depth pipeline, const Stages& stages) {
  for (size_t i = 0; i < stages.size(); ++i) {
    const cmac::Block& block = cmac::kBlocks[i];
    build.*block.stages = stages[i].value_or(block.stages_at(build, pipeline));
    const uint32_t least = block.stages_at(build, cmac::Depth::kLeast);
    if (build.*block.stages >= least) continue;
    throw SettingError(
        key_of(block),
        fmt::format("this build needs {} at least; raise this setting or leave it out", least));
  }
}

Design design_for(std::vector<Descriptor> networks, const Hardware& hardware) {
  Design design{{}, std::move(networks)};
  cmac::Build& build = design.build;
  build.networks = design.networks.size();
  build.shared = design.networks.at(0).layout == Layout::kShared;
  for (const Descriptor& network : design.networks) {
    if (network.layout != design.networks[0].layout) {
      throw SettingError("network.layout", "all resident networks need the same layout");
    }
    make_room_for(network, build);
  }
  if (build.overlays > cmac::kMaxOverlays) {
    throw SettingError("network.overlays",
                       fmt::format("the accelerator takes at most {} overlays, not {}; use fewer",
                                   cmac::kMaxOverlays, build.overlays));
  }
  widen(build.inputs, hardware.inputs, "inputs");
  widen(build.outputs, hardware.outputs, "outputs");
  widen(build.overlays, hardware.overlays, "overlays");
  widen(build.networks, hardware.networks, "networks");
  place_in_memory(design, hardware);
  build.weight_bits = hardware.weight_bits;
  build.sram_latency = hardware.sram_latency;
  build.single_port = hardware.single_port;
  build.multiplier = hardware.multiplier;
  build.counters = hardware.counters;
  build.frozen = hardware.frozen;
  build.command_depth = hardware.command_depth;
  build.overlap = hardware.overlap_training;
  build.keep_weights = hardware.keep_weights.value_or(false);
  build.dsp = hardware.dsp;
  build.bus = static_cast<uint32_t>(hardware.bus);
  set_depths(build, hardware.pipeline, hardware.stages);
  build.result_depth = hardware.result_depth.value_or(result_depth_for_full_rate(design));
  build.stream_words =
      hardware.stream_words.value_or(hardware.stream ? build.input_words() + build.outputs : 0);
  check_build(build);
  return design;
}

}  // namespace cmacsim::core
