#include "cmacsim/target/estimator_terms.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "cmacsim/target/synthesis.hpp"

namespace cmacsim {
namespace {

// Constants let a frozen build drop the bits of a cell number that an input never reaches.
double mean_cell_bits(const core::Design& design) {
  const cmac::Build& build = design.build;
  if (!build.frozen) return build.cell_bits;
  double bits = 0;
  for (uint32_t i = 0; i < build.inputs; ++i) {
    const uint32_t top = core::top_level(design.networks.at(0).registers.input[i]);
    bits += cmac::clog2(top / build.cell_width + 2);
  }
  return bits / build.inputs;
}

// The build's parameters, and the widths that the RTL derives from them.
struct Dimensions {
  explicit Dimensions(const core::Design& from) : design(from) {}

  const core::Design& design;
  const cmac::Build& build = design.build;
  double lanes = build.lanes;
  double banks = build.banks;
  double inputs = build.inputs;
  double outputs = build.outputs;
  double weight = build.weight_bits;
  double sum = build.sum_bits();
  double address = build.address_bits();
  double hash = build.hash_bits();
  double phase = build.phase_bits();
  double cell = mean_cell_bits(design);
  double search = build.threshold_bits;
  double spare = cmac::clog2(2 * build.inputs + 2);
  double term = build.hash_mixed ? 32 : address + spare;
  double scalers = outputs * (1 + build.smoothing * (1 + lanes));
  double squares = normaliser_bits(build);
  uint32_t beat_rows = std::max(2U, (1U << cmac::clog2(build.overlays)) / build.lanes);
  bool programmable = !build.frozen;
  bool binary_hash = build.hash_mixed || build.hash_polynomial;
  bool divides = programmable || __builtin_popcount(build.cell_width) != 1;
};

// LUT4s for each bit of a multiplexer.
double selector(double ways) { return ways <= 1 ? 0 : std::max(1.0, 0.75 * ways - 1); }

struct MemoryUse {
  uint32_t blocks = 0;
  double register_cells = 0;  // of memories too small for a block
  double joining_cells = 0;   // that choose between blocks

  void add(double copies, double width, uint32_t depth) {
    constexpr double kBlockCost = 64;  // in bits of flip-flop, to Yosys
    depth = std::max(depth, 2U);
    double best_cost = width * depth;
    double best_blocks = 0;
    double best_rows = 0;
    for (const double block_width : {16, 8, 4, 2}) {
      const double rows = std::ceil(depth * block_width / 4096);
      // Only the widest shape has a write mask, which lets several rows share a block.
      const double count =
          block_width == 16 ? std::ceil(rows * width / 16) : rows * std::ceil(width / block_width);
      const double cost = kBlockCost * count + (rows - 1) * width / 2 + 2;
      if (cost < best_cost)
        std::tie(best_cost, best_blocks, best_rows) = std::tuple(cost, count, rows);
    }
    blocks += static_cast<uint32_t>(copies * best_blocks);
    if (best_blocks == 0) register_cells += copies * (width * (depth + selector(depth)) + depth);
    if (best_rows > 1) joining_cells += copies * (width * selector(best_rows) + 2 * best_rows);
  }
};

MemoryUse memory_use(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const auto rows = [](uint32_t depth) { return 1U << cmac::clog2(depth); };
  const double parts = build.shared ? d.lanes : 1;
  const double route = build.stream_words != 0 ? 2 : 0;
  MemoryUse use;
  use.add(d.banks * d.outputs, d.weight, build.bank_depth);
  use.add(1, 2 + route + cmac::clog2(build.networks) + 16 * d.inputs + d.outputs * d.sum,
          rows(build.command_depth));
  use.add(1, route + d.outputs * d.sum, rows(build.result_depth));
  use.add(1, d.lanes * d.address, d.beat_rows);
  use.add(parts * d.outputs, d.lanes * d.weight / parts, d.beat_rows);
  if (d.programmable) use.add(d.lanes * d.inputs, d.phase, build.networks * d.beat_rows);
  for (uint32_t stage = 0; stage < build.threshold_bits; ++stage) {
    use.add(d.inputs, 16, build.networks << stage);
  }
  if (build.basis) {
    use.add(d.lanes * d.inputs, 16, build.networks << build.phase_bits());
    use.add(parts, d.lanes * 16 / parts, d.beat_rows);
  }
  return use;
}

double descriptor_bits(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const double factors = build.factor_bits() * (1 + 2 * build.smoothing);
  if (build.frozen) return factors;
  const double each_input = 20 + build.level_bits + d.hash + d.search + build.wrap * d.cell;
  return factors + 16 + d.phase + d.hash + 32 * build.hash_mixed + 2 * d.address +
         d.inputs * each_input;
}

// In a frozen build, a step that an input's thresholds never reach is mostly constant.
double threshold_search(const Dimensions& d) {
  double cells = 0;
  for (uint32_t i = 0; i < d.build.inputs; ++i) {
    const uint32_t count = d.design.networks.at(0).registers.input[i].threshold_count;
    const double steps = d.build.frozen ? cmac::clog2(count + 1) : d.search;
    cells += steps * (24 + steps) + 12 * (d.search - steps);
  }
  return cells;
}

// One for each pair of bits that are multiplied.
double rate_products(const Dimensions& d) {
  const double smoothing = d.build.smoothing * (d.sum + d.lanes * d.weight);
  return d.build.multiplier * d.outputs * 16 * (d.sum + 1 + smoothing);
}

double basis_products(const Dimensions& d) {
  const double each_lane = 256 * d.inputs + 450 + d.outputs * 16 * (2 * d.weight + 2);
  return d.build.basis * (d.lanes * each_lane + d.outputs * 32 * (d.sum + 2));
}

double crossbar(const Dimensions& d) {
  const double word = d.outputs * d.weight;
  return d.build.shared * (d.banks * ((d.address + word) * selector(d.lanes) + 3 * d.lanes) +
                           d.lanes * (word * selector(d.banks) + d.address));
}

// Unless the width is a power of two, Yosys picks a weight with a shifter, not a multiplexer.
double crossbar_shifters(const Dimensions& d) {
  if (!d.build.shared || __builtin_popcount(d.build.weight_bits) == 1) return 0;
  return 2 * d.outputs * d.weight * (d.banks * (d.lanes - 1) + d.lanes * (d.banks - 1));
}

// If no input reaches the low bits of a frozen polynomial hash, most of the crossbar is constant.
bool bank_follows_overlay(const core::Design& design) {
  if (!design.build.frozen || !design.build.hash_polynomial) return false;
  const cmac::NetworkRegisters& network = design.networks.at(0).registers;
  return std::all_of(network.input, network.input + network.input_count,
                     [&](const auto& input) { return input.stride % design.build.banks == 0; });
}

}  // namespace

Terms area_terms(const core::Design& design) {
  const Dimensions d(design);
  const cmac::Build& build = design.build;
  const MemoryUse memories = memory_use(d);
  const double command = 16 * d.inputs + d.outputs * d.sum;
  const double offset_bits = d.lanes * d.inputs * d.phase;
  const bool fixed_banks = bank_follows_overlay(design);
  const double streams = build.stream_words != 0;
  const double frozen = build.frozen;
  const double programmable = d.programmable;
  const double modular = build.hash_remainder;
  const double lane_hash = d.lanes * (d.binary_hash * d.hash * (1 + d.inputs / 2) +
                                      build.hash_mixed * 90 + 3 * d.address);
  return {
      {"control", 600 + 6 * d.address + 400 * programmable},
      {"descriptors", 1.7 * build.networks * descriptor_bits(d)},
      {"network_choice", 1.3 * selector(build.networks) * descriptor_bits(d)},
      {"command_path", command * (1 + streams) + 4 * d.outputs * d.sum},
      {"small_memories", memories.register_cells},
      {"block_choice", memories.joining_cells},
      {"quantiser", d.inputs * (25 + 65 * programmable + 2.5 * build.level_bits)},
      {"threshold_search", threshold_search(d)},
      {"threshold_tables", (d.search != 0) * (450 + 40 * d.inputs)},
      {"cell_divider",
       d.inputs * (2 * (d.cell + d.phase) + d.divides * (2.2 - frozen) * d.cell * (d.phase + 2))},
      {"offsets", offset_bits * (2 * programmable + 2 * build.basis)},
      {"frozen_carries", frozen * offset_bits * 2},
      {"frozen_offsets", frozen * offset_bits * (d.beat_rows <= 16 ? 1 : d.beat_rows / 6.0)},
      {"binary_hash", programmable * d.binary_hash * d.inputs * d.hash *
                          (d.cell * (2.2 + 1.5 * build.hash_polynomial) + 1)},
      {"frozen_hash", frozen * d.binary_hash * (d.inputs * d.cell * (3 + d.hash / 8) + d.hash)},
      {"remainder_hash", modular * d.inputs * d.address * (d.cell * (7 - 4 * frozen) + 3)},
      {"lane_hash", programmable * lane_hash},
      {"frozen_lane_hash", frozen * lane_hash},
      {"lane_remainder", modular * d.lanes *
                             (d.inputs * (d.address + d.spare) * (3 - 1.5 * frozen) +
                              d.spare * (d.address + 2) * (2.2 - frozen))},
      {"lane_weights",
       d.outputs * d.weight *
               (d.lanes * (5 + 5 * build.smoothing) + d.banks * (1 + build.sram_latency)) +
           d.banks * d.address * (2 + build.single_port)},
      {"scalers", d.scalers * (d.sum + 16 * build.multiplier + d.weight) * 4.5},
      {"rate_multipliers", 2.8 * rate_products(d)},
      {"basis_multipliers", 2.8 * basis_products(d)},
      {"normaliser", build.basis * (75 * (2 * d.squares - 15) + 8 * d.outputs * (d.sum + 16))},
      {"crossbar", (fixed_banks ? 0.5 : 1.8) * crossbar(d)},
      {"crossbar_shifters", fixed_banks ? 0 : crossbar_shifters(d)},
      {"counters", build.counters * (480 + 3 * (d.inputs + d.outputs * d.lanes))},
  };
}

Terms path_terms(const core::Design& design) {
  const Dimensions d(design);
  const cmac::Build& build = design.build;
  const double choice = std::log2(build.networks);
  // A frozen hash takes all its steps in one stage, but with constants each is shorter.
  const double steps = build.frozen ? 0.65 * build.cell_bits : std::ceil(d.cell / 2);
  const double modular = build.hash_remainder;
  return {
      {"control", 9 + 1.5 * d.programmable + 0.7 * std::log2(d.lanes) + choice},
      {"multiplier", build.multiplier * (11 + 0.15 * d.sum + choice)},
      {"smoothing", build.smoothing * (10 + 0.1 * d.weight + 4 * build.multiplier + choice)},
      {"cell_divider",
       d.divides * (2 + std::ceil(build.cell_bits / 2.0) * (2.5 + 0.2 * d.phase) + choice)},
      {"binary_hash",
       d.programmable * d.binary_hash * (5 + steps * (1 + 2.5 * build.hash_polynomial) + choice)},
      {"remainder_hash",
       modular * (3 + steps * (3 + 0.35 * d.address) + 1.2 * std::log2(d.inputs) + choice)},
      {"lane_remainder", modular * (2 + std::ceil(d.spare / 2) * (2.5 + 0.2 * d.address))},
      {"arbiter", build.shared * (10 + 2 * std::log2(d.lanes) + 1.5 * std::log2(d.banks))},
      {"threshold_search", (d.search != 0) * (11 + 0.2 * d.search)},
      {"normaliser", build.basis * 4 * (3 + 0.16 * d.squares)},
  };
}

uint32_t ram_blocks(const core::Design& design) { return memory_use(Dimensions(design)).blocks; }

double total_area(const Terms& parts, const std::map<std::string, double>& coefficients) {
  double cells = 0;
  for (const Term& part : parts) cells += coefficients.at(part.name) * part.nominal;
  return cells;
}

// Nearly the longest path. Others that come close add a little, as they compete for the placer.
double clock_period(const Terms& paths, const std::map<std::string, double>& coefficients) {
  constexpr double kSharpness = 10;
  double sum = 0;
  for (const Term& path : paths)
    sum += std::pow(coefficients.at(path.name) * path.nominal, kSharpness);
  return std::pow(sum, 1 / kSharpness);
}

}  // namespace cmacsim
