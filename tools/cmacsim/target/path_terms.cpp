#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/target/dimensions.hpp"
#include "cmacsim/target/estimator_terms.hpp"
#include "cmacsim/target/memories.hpp"

namespace cmacsim {
namespace {

// From the weights' RAM to the next register.
double weight_read_ns(const Dimensions& d, const Target& target, const MemoryPlan& memories) {
  const double logic = d.build.sram_latency > 1 ? 0 : 1 + 2 * d.build.shared;
  if (!target.library) return 6 + logic + 0.04 * memories.ram_blocks;
  if (d.build.bank_depth < target.settings.macro_rows) return 0;
  const double access = macro_for(d.build.bank_depth, 1, false, true, target).access_ns;
  return access / target.library->flip_flop.delay_ns + 2 + logic;
}

// One after the other, in the slowest stage of the remainder's lanes. Its first steps add two
// inputs each, and the others divide, which is only wiring for a constant power of two.
double adders_in_lane(const Dimensions& d, double steps) {
  const cmac::NetworkRegisters& network = d.design.networks.at(0).registers;
  const bool divides = d.programmable || __builtin_popcount(network.size) != 1;
  double adders = 0;
  for (uint32_t i = 0; i < d.build.inputs && i < 2 * steps; ++i)
    adders += reaches_address(d.design, i);
  const double left = std::max(0.0, steps - std::ceil(d.inputs / 2));
  return std::max(adders + divides * std::min(left, d.spare), divides * std::min(steps, d.spare));
}

}  // namespace

Terms path_terms(const core::Design& design, const Target& target) {
  using namespace cells::block;
  const Dimensions d(design);
  const cmac::Build& build = design.build;
  const double choice = std::log2(build.networks);
  const double modular = build.hash_remainder;
  const double modular_step = 3.5 + 0.06 * d.address;
  const double lane_step = build.hash_mixed ? 4.5 : 3;
  const double lane_steps = d.word_stages == 0 ? in_a_stage(build.lane_steps(), d.lane_stages)
                                               : in_a_stage(d.word_steps, d.word_stages);
  const double lanes_ns = 2 + lane_steps * lane_step + 3 * (build.term_stages() == 1);
  const double tree_levels = std::log2(d.lanes) + 1;
  const bool masks_apart = build.summing_stages > tree_levels;
  const bool multiplies_at_once = d.multiplying == 1;
  const MemoryPlan memories = plan_memories(design, target);
  return {
      {"weight_read", kWeights, weight_read_ns(d, target, memories)},
      {"control", kScheduler, 8.5 + 0.7 * d.programmable + 0.3 * std::log2(d.lanes) + choice},
      {"quantiser", kQuantiser,
       d.quantiser_spare == 0 ? 8 + 7 * d.programmable + 2 * (build.command_stages == 1) + choice
                              : (d.quantiser_spare == 1) * d.programmable * (11 + choice)},
      {"threshold_search", kQuantiser,
       (d.quantiser_spare < d.search + d.programmable && d.search != 0) * (11 + 0.2 * d.search)},
      {"cell_divider", kAddresses,
       d.divides * (2 + in_a_stage(build.cell_bits, build.address_stages) * (2.5 + 0.2 * d.phase) +
                    choice)},
      {"binary_hash", kHash,
       d.programmable * d.binary_hash *
           (5 + in_a_stage(d.cell, build.term_stages()) * (1.2 + 2 * build.hash_polynomial) +
            choice)},
      {d.programmable ? "remainder_hash" : "frozen_remainder_hash", kHash,
       modular * (2 + in_a_stage(build.term_steps(), build.term_stages()) * modular_step + choice)},
      {"lane_hash", kHash, d.binary_hash * (lanes_ns + 0.7 * (d.inputs - 3))},
      {d.programmable ? "lane_remainder" : "frozen_lane_remainder", kHash,
       modular * (2 + adders_in_lane(d, lane_steps) * modular_step)},
      {"lanes_at_once", kHash,
       (d.lane_stages <= 1 && build.sram_stages == 0) *
           (modular != 0 ? 7 + adders_in_lane(d, lane_steps) * modular_step
                         : lanes_ns + 0.7 * d.inputs)},
      {"arbiter", kWeights,
       build.shared *
           (7 + std::log2(d.lanes) + 0.5 * std::log2(d.banks) + 2 * (build.sram_stages == 0))},
      {"hazard_unit", kScheduler, build.overlap * (8 + 0.6 * std::log2(d.lanes * build.history()))},
      {"summing", kSumming,
       !masks_apart * (6 + 4 * in_a_stage(tree_levels, build.summing_stages) + 2 * build.shared +
                       11 * build.basis)},
      {multiplies_at_once || build.dsp ? "multiplier" : "multiplier_stage", kUpdate,
       build.multiplier * (multiplies_at_once || build.dsp
                               ? 11 + 0.15 * d.sum + choice
                               : 5 + 1.4 * in_a_stage(16, d.multiplying - 1))},
      {"scaler", kUpdate, d.update_spare < 2 ? 12 + 1.5 * build.smoothing + choice : 0},
      {"normaliser", kNormaliser,
       build.basis * (1.5 + in_a_stage(32, d.divider_stages - 1) * (3 + 0.16 * d.squares))},
  };
}

}  // namespace cmacsim
