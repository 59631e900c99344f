#include "testbench/verification/builds.hpp"

#include <fmt/format.h>

#include "testbench/random/random_design.hpp"
#include "testbench/random/random_network.hpp"
#include "testbench/verification/case_name.hpp"

namespace cmacsim::testbench {
namespace {

struct Corner {
  const char* name;
  void (*set)(cmac::Build&);  // each parameter starts at its least
  cmac::Depth pipeline = cmac::Depth::kBalanced;
};

// clang-format off
constexpr Corner kCorners[] = {
    {"partitioned", [](cmac::Build& b) {
       b.lanes = b.banks = 4; b.bank_depth = 100; b.weight_bits = 16;
       b.inputs = 3; b.outputs = 2; b.networks = 3; b.overlays = 11; b.cell_width = 12;
       b.level_bits = 7; b.cell_bits = 4; b.wrap = 1;
       b.hash_mixed = b.hash_polynomial = b.hash_remainder = b.multiplier = b.counters = 1;
       b.command_depth = 4; b.result_depth = 12; b.stream_words = 4; b.overlap = 1; }},
    {"shared", [](cmac::Build& b) {
       b.shared = 1; b.lanes = 2; b.banks = 4; b.bank_depth = 21; b.sram_latency = 2;
       b.weight_bits = 12; b.inputs = 3; b.outputs = 2; b.networks = 2; b.overlays = 19;
       b.cell_width = 6; b.level_bits = 6; b.cell_bits = 3; b.threshold_bits = 3; b.wrap = 1;
       b.hash_mixed = b.hash_polynomial = b.hash_remainder = 1;
       b.multiplier = b.smoothing = b.basis = b.counters = 1;
       b.command_depth = 3; b.result_depth = 5; b.stream_words = 1; }},
    {"frozen", [](cmac::Build& b) {
       b.frozen = b.single_port = 1; b.lanes = b.banks = 2; b.bank_depth = 64; b.inputs = 2;
       b.overlays = b.cell_width = 8; b.level_bits = 6; b.cell_bits = 4; b.hash_polynomial = 1;
       b.command_depth = 2; b.result_depth = 8; b.stream_words = 2;
       b.overlap = b.keep_weights = b.bus = 1; }, cmac::Depth::kShort},
    {"least", [](cmac::Build& b) { b.hash_remainder = 1; }, cmac::Depth::kLeast},
    {"frozen-tables", [](cmac::Build& b) {
       b.frozen = b.shared = b.single_port = 1; b.lanes = b.banks = 2; b.bank_depth = 32;
       b.sram_latency = 3; b.weight_bits = 10; b.inputs = 2; b.overlays = b.cell_width = 5;
       b.level_bits = 8; b.cell_bits = 3; b.threshold_bits = 2; b.wrap = 1;
       b.hash_mixed = b.multiplier = b.basis = b.smoothing = b.counters = 1;
       b.command_depth = 7; b.result_depth = 2; b.stream_words = 3; b.bus = 2; }, cmac::Depth::kDeep},
    {"many-lanes", [](cmac::Build& b) {
       b.lanes = b.banks = 32; b.bank_depth = 32; b.sram_latency = 4; b.weight_bits = 24;
       b.overlays = b.cell_width = 256; b.level_bits = 10; b.cell_bits = 3;
       b.hash_polynomial = b.multiplier = b.counters = 1;
       b.command_depth = b.result_depth = 64; b.stream_words = 2; b.overlap = 1; }, cmac::Depth::kShort},
    {"many-inputs", [](cmac::Build& b) {
       b.bank_depth = 64; b.inputs = 16; b.networks = 2; b.overlays = 3; b.cell_width = 256;
       b.level_bits = 16; b.cell_bits = 8; b.wrap = 1;
       b.hash_remainder = b.single_port = b.counters = 1;
       b.command_depth = 2; b.result_depth = 16; b.stream_words = 5; }},
    {"many-outputs", [](cmac::Build& b) {
       b.bank_depth = 16; b.outputs = 8; b.overlays = b.cell_width = 2; b.level_bits = 4;
       b.cell_bits = 4; b.hash_mixed = b.smoothing = b.counters = 1;
       b.command_depth = 4; b.result_depth = 3; b.stream_words = 16; }, cmac::Depth::kDeep},
    {"many-networks", [](cmac::Build& b) {
       b.bank_depth = 1 << 14; b.weight_bits = 24; b.networks = 16; b.overlays = 4; b.cell_width = 64;
       b.level_bits = 16; b.cell_bits = 17; b.wrap = 1;
       b.hash_mixed = b.hash_remainder = b.multiplier = b.basis = b.counters = 1;
       b.command_depth = 4; b.result_depth = 32; b.stream_words = 2; }},
    {"many-banks", [](cmac::Build& b) {
       b.shared = 1; b.lanes = 2; b.banks = 64; b.bank_depth = 4; b.overlays = 4; b.cell_width = 4;
       b.level_bits = 16; b.cell_bits = 11; b.threshold_bits = 12;
       b.hash_polynomial = b.counters = 1;
       b.command_depth = 2; b.result_depth = 32; b.stream_words = 2; }},
    {"frozen-thresholds", [](cmac::Build& b) {
       b.frozen = b.hash_remainder = 1; b.bank_depth = 9; b.inputs = 2; b.level_bits = 4;
       b.cell_bits = 4; b.threshold_bits = 3; b.result_depth = 32; b.command_depth = 4;
       b.stream_words = 2; }},
    {"frozen-basis", [](cmac::Build& b) {
       b.frozen = b.hash_polynomial = b.multiplier = b.basis = 1; b.bank_depth = 8; b.inputs = 2;
       b.overlays = b.cell_width = 2; b.level_bits = 3; b.cell_bits = 3; }, cmac::Depth::kShort},
    {"folded", [](cmac::Build& b) {
       b.bank_depth = 48; b.weight_bits = 18; b.inputs = 3; b.overlays = b.cell_width = 6; b.level_bits = 5;
       b.cell_bits = 3; b.wrap = b.hash_mixed = b.hash_polynomial = b.multiplier = b.basis = b.smoothing = 1;
       b.overlap = b.counters = 1; b.command_depth = 2; b.result_depth = 20; b.stream_words = 3; }, cmac::Depth::kDeep},
    {"one-beat", [](cmac::Build& b) {
       b.lanes = b.banks = 4; b.bank_depth = 8; b.inputs = 2; b.networks = 2; b.overlays = b.cell_width = 4;
       b.level_bits = 4; b.cell_bits = 3; b.hash_polynomial = b.single_port = b.overlap = b.counters = 1;
       b.command_depth = 4; b.result_depth = 24; b.stream_words = 2; b.keep_weights = 1; b.bus = 2; }},
    {"conflicts", [](cmac::Build& b) {
       b.shared = 1; b.lanes = b.banks = 4; b.bank_depth = 8; b.inputs = 3; b.overlays = b.cell_width = 7;
       b.level_bits = 4; b.cell_bits = 3; b.hash_polynomial = b.counters = 1;
       b.command_depth = 2; b.result_depth = 6; b.stream_words = 1; }},
    {"most-stages", [](cmac::Build& b) {
       b.lanes = b.banks = 2; b.bank_depth = 16; b.inputs = 2; b.overlays = b.cell_width = 4; b.level_bits = 4;
       b.cell_bits = 3; b.threshold_bits = 2; b.hash_remainder = b.multiplier = b.basis = b.dsp = b.shared = b.smoothing = 1;
       b.command_depth = 3; b.result_depth = 64; b.stream_words = 2;
       b.multiplier_stages = 12; b.quantiser_stages = b.address_stages = b.update_stages = 31; b.hash_stages = 63;
       b.sram_stages = 3; b.summing_stages = 15; b.normaliser_stages = 127; }},
};
// clang-format on

// A frozen build keeps its network for good, so that must use all that the build has.
bool fills(const cmac::NetworkRegisters& network, const cmac::Build& build) {
  return network.input_count == build.inputs && network.overlay_count == build.overlays &&
         network.shaped == build.basis && 2 * core::extent(network, build) > build.words() &&
         (network.input[0].threshold_count != 0) == (build.threshold_bits != 0) &&
         (network.input[1].wrap_cells != 0) == (build.wrap != 0) && network.input[1].shift != 0 &&
         network.input[0].top > build.cell_width && network.input[1].top > build.cell_width;
}

core::Design design_of(const Corner& corner) {
  core::Design design;
  corner.set(design.build);
  core::Stages stages;
  for (size_t i = 0; i < stages.size(); ++i) {
    const auto member = cmac::kBlocks[i].stages;
    if (design.build.*member != cmac::Build().*member) stages[i] = design.build.*member;
  }
  core::set_depths(design.build, corner.pipeline, stages);
  for (Dice dice(1); design.networks.size() < design.build.networks;) {
    core::Descriptor network = random_network(dice, design.build);
    if (!design.build.frozen || fills(network.registers, design.build)) {
      design.networks.push_back(std::move(network));
    }
  }
  return design;
}

}  // namespace

std::vector<std::string> corner_names() { return build_names(std::size(kCorners), 0); }

std::vector<std::string> build_names(uint64_t count, uint64_t seed) {
  std::vector<std::string> names;
  const uint64_t first = Dice(seed).word();
  for (uint64_t index = 0; index < count; ++index) {
    names.push_back(index < std::size(kCorners) ? kCorners[index].name
                                                : fmt::format("random-{}", first + index));
  }
  return names;
}

std::optional<core::Design> named_build(const std::string& name) {
  for (const Corner& corner : kCorners) {
    if (name == corner.name) return design_of(corner);
  }
  const std::string prefix = "random-";
  uint64_t seed = 0;
  if (name.rfind(prefix, 0) != 0 || !read_number(name.substr(prefix.size()), seed)) return {};
  return random_design(seed);
}

}  // namespace cmacsim::testbench
