#include "cmacsim/target/estimator_terms.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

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
  double spare = cmac::clog2(build.inputs + 1 + build.shared);
  double input_levels = cmac::clog2(build.inputs);
  double scalers = outputs * (1 + build.smoothing * (1 + lanes));
  double squares = 32 + cmac::clog2(build.overlays);
  uint32_t beat_rows = std::max(2U, 1U << cmac::clog2(build.most_beats()));
  double multiplying = build.multiplier_stages;
  double lane_stages = build.hash_stages - build.term_stages();
  // Beyond those that the block cannot do without.
  double quantiser_spare = build.quantiser_stages - 1 - search;
  double update_spare = build.update_stages - 3 - multiplying * (build.multiplier + build.basis);
  double scaling_stages =
      build.dsp ? multiplying : std::floor((build.normaliser_stages - multiplying - 1) / 2);
  double divider_stages = build.normaliser_stages - multiplying - scaling_stages - 1;
  bool programmable = !build.frozen;
  bool binary_hash = build.hash_mixed || build.hash_polynomial;
  bool divides = programmable || __builtin_popcount(build.cell_width) != 1;
};

// The most steps that one of the stages has to do.
double in_a_stage(double steps, double stages) { return std::ceil(steps / std::max(stages, 1.0)); }

// LUT4s for each bit of a multiplexer.
double selector(double ways) { return ways <= 1 ? 0 : std::max(1.0, 0.75 * ways - 1); }

struct MemoryUse {
  uint32_t blocks = 0;
  double register_cells = 0;  // of memories too small for a block
  double joining_cells = 0;   // that choose between blocks

  void add_queue(double width, uint32_t depth, uint32_t stages) {
    if (stages == 2 && depth > 2) return add(1, width, depth - 1);
    register_cells += width * (depth + (stages == 2 ? 0 : selector(depth) + (stages == 0)));
  }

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
  const double route = build.stream_words != 0 ? 2 : 0;
  const uint32_t kept_rows = d.beat_rows << build.overlap * cmac::clog2(build.history() + 1);
  MemoryUse use;
  use.add(d.banks * d.outputs, d.weight, build.bank_depth);
  use.add_queue(2 + route + cmac::clog2(build.networks) + 16 * d.inputs + d.outputs * d.sum,
                build.command_depth, build.command_stages);
  use.add_queue(route + d.outputs * d.sum, build.result_depth, build.result_stages);
  use.add_queue(d.outputs * d.sum, build.learners(), 2);
  use.add(1, d.lanes * d.address, kept_rows);
  use.add(d.outputs, d.lanes * d.weight, kept_rows);
  if (build.overlap && build.most_beats() > 1)
    use.add(1, build.history() * d.lanes * d.address, d.beat_rows);
  if (d.programmable) use.add(1, d.lanes * d.inputs * d.phase, build.networks * d.beat_rows);
  for (uint32_t stage = 0; stage < build.threshold_bits; ++stage) {
    use.add(d.inputs, 16, build.networks << stage);
  }
  if (build.basis) {
    use.add(d.lanes * d.inputs, 16, build.networks << build.phase_bits());
    use.add(1, d.lanes * 16, kept_rows);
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

// Cells of a multiplier that is made of rows of adders. `interval` above 1 folds it.
double rows_of_adders(double a_bits, double b_bits, double stages, double interval) {
  if (interval == 1) return a_bits * b_bits + stages * (a_bits + b_bits);
  return in_a_stage(stages, interval) * (a_bits * (in_a_stage(b_bits, stages - 1) + 2) + b_bits);
}

double multiplier(const Dimensions& d, double a_bits, double b_bits, double interval = 1) {
  return d.build.inferred() ? 2.8 * a_bits * b_bits
                            : rows_of_adders(a_bits, b_bits, d.multiplying, interval);
}

double rate_multipliers(const Dimensions& d) {
  const double once =
      multiplier(d, d.sum + 1, 16, d.build.overlap ? d.build.sum_interval() : d.multiplying);
  return d.build.multiplier * d.outputs *
         (once + d.build.smoothing * (once + d.lanes * multiplier(d, d.weight, 16)));
}

double basis_multipliers(const Dimensions& d) {
  return d.build.basis * d.lanes *
         (d.inputs * multiplier(d, 16, 16) + multiplier(d, 28, 16) +
          2 * d.outputs * multiplier(d, d.weight + 1, 16));
}

double normaliser(const Dimensions& d) {
  const double interval = d.build.sum_interval();
  const double moment = d.sum + 15;
  const double dividers =
      in_a_stage(d.divider_stages - 1, interval) *
      ((2 * d.squares - 16) * (2 * in_a_stage(32, d.divider_stages - 1) + 2) + 64);
  const double scaling =
      d.build.dsp ? 2.8 * 24 * moment : rows_of_adders(moment, 32, d.scaling_stages, interval);
  const double waiting = 32 * in_a_stage(d.scaling_stages, interval) +
                         d.outputs * moment * in_a_stage(d.divider_stages, interval);
  return d.build.basis *
         (dividers + d.outputs * scaling + waiting + d.lanes * (50 + d.outputs * moment));
}

// Flip-flops that only carry values on, as no logic comes before them.
double stage_registers(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const double carries = d.lanes * d.inputs * (build.term_stages() - 1);
  const double padding = std::max(0.0, d.lane_stages - build.lane_steps()) * d.lanes * d.address;
  return carries + padding + 8 * (build.front_cycles() + build.update_stages) +
         3 * build.sum_cycles() + d.inputs * (d.cell + d.phase) * build.address_stages +
         d.inputs * (16 + d.search) * std::max(0.0, d.quantiser_spare - 1 - d.programmable) +
         build.smoothing * d.outputs * d.lanes * d.weight * (build.update_stages - 3);
}

double crossbar(const Dimensions& d) {
  const double word = d.outputs * d.weight;
  return d.build.shared * (d.banks * ((d.address + word) * selector(d.lanes) + 3 * d.lanes) +
                           d.lanes * (word * selector(d.banks) + d.address));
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
      {"cell_divider", d.inputs * d.divides * (2.2 - frozen) * d.cell * (d.phase + 2)},
      {"stage_registers", stage_registers(d)},
      {"offsets", offset_bits * (2 * programmable + 2 * build.basis)},
      {"frozen_carries", frozen * offset_bits * 2},
      {"frozen_offsets", frozen * offset_bits * (d.beat_rows <= 16 ? 1 : d.beat_rows / 6.0)},
      {"binary_hash",
       programmable * d.binary_hash * d.inputs * d.hash *
           (build.terms_folded() ? 4.5 : d.cell * (1.9 + 0.5 * build.hash_polynomial))},
      {"frozen_hash", frozen * d.binary_hash * (d.inputs * d.cell * (3 + d.hash / 8) + d.hash)},
      {"remainder_hash", modular * d.address *
                             (d.inputs * (d.cell * (1 + 2 * build.wrap) + 2) +
                              (d.cell + d.input_levels) * (2.2 - frozen))},
      {"lane_hash", programmable * lane_hash},
      {"frozen_lane_hash", frozen * lane_hash},
      {"lane_remainder",
       modular * d.lanes *
           (d.inputs * (d.address + d.spare) * 1.2 + d.spare * (d.address + 2) * (2.2 - frozen))},
      {"lane_weights",
       d.outputs * d.weight *
               (d.lanes * (5 + 5 * build.smoothing) + d.banks * (1 + build.sram_latency)) +
           d.banks * d.address * (2 + build.single_port)},
      {"scalers", d.scalers * (d.sum + 16 * build.multiplier + d.weight) * 4.5},
      {"rate_multipliers", rate_multipliers(d)},
      {"basis_multipliers", basis_multipliers(d)},
      {"normaliser", normaliser(d)},
      {"crossbar", (fixed_banks ? 0.5 : 1.8) * crossbar(d)},
      {"hazard_unit", build.overlap * (80 + build.history() * d.lanes * d.address *
                                                (build.most_beats() > 1 ? 0.7 : 1.7))},
      {"load_mark", build.keep_weights * 45.0},
      {"counters", build.counters * (480 + 3 * (d.inputs + d.outputs * d.lanes))},
  };
}

Terms path_terms(const core::Design& design) {
  const Dimensions d(design);
  const cmac::Build& build = design.build;
  const double choice = std::log2(build.networks);
  const double modular = build.hash_remainder;
  const double modular_step = 2.5 + 0.2 * d.address;
  const double lane_step = modular != 0 ? modular_step : build.hash_mixed ? 4.5 : 3;
  const double tree_levels = std::log2(d.lanes) + 1;
  const bool masks_apart = build.summing_stages > tree_levels;
  const bool multiplies_at_once = d.multiplying == 1;
  return {
      {"control", 8.5 + 0.7 * d.programmable + 0.3 * std::log2(d.lanes) + choice},
      {"quantiser", d.quantiser_spare == 0
                        ? 8 + 7 * d.programmable + 2 * (build.command_stages == 1) + choice
                        : (d.quantiser_spare == 1) * d.programmable * (11 + choice)},
      {"threshold_search",
       (d.quantiser_spare < d.search + d.programmable && d.search != 0) * (11 + 0.2 * d.search)},
      {"cell_divider",
       d.divides * (2 + in_a_stage(build.cell_bits, build.address_stages) * (2.5 + 0.2 * d.phase) +
                    choice)},
      {"binary_hash",
       d.programmable * d.binary_hash *
           (5 + in_a_stage(d.cell, build.term_stages()) * (1.2 + 2 * build.hash_polynomial) +
            choice)},
      {"remainder_hash",
       modular * (2 + in_a_stage(build.term_steps(), build.term_stages()) * modular_step + choice)},
      {"lane_hash", 2 + in_a_stage(build.lane_steps(), d.lane_stages) * lane_step +
                        3 * (build.term_stages() == 1)},
      {"arbiter", build.shared * (7 + std::log2(d.lanes) + 0.5 * std::log2(d.banks) +
                                  2 * (build.sram_stages == 0))},
      {"hazard_unit", build.overlap * (8 + 0.6 * std::log2(d.lanes * build.history()))},
      {"summing", !masks_apart * (6 + 4 * in_a_stage(tree_levels, build.summing_stages) +
                                  2 * build.shared + 11 * build.basis)},
      {"multiplier", build.multiplier * (multiplies_at_once || build.dsp
                                             ? 11 + 0.15 * d.sum + choice
                                             : 5 + 1.4 * in_a_stage(16, d.multiplying - 1))},
      {"scaler", d.update_spare < 2 ? 12 + 1.5 * build.smoothing + choice : 0},
      {"normaliser",
       build.basis * (1.5 + in_a_stage(32, d.divider_stages - 1) * (3 + 0.16 * d.squares))},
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
