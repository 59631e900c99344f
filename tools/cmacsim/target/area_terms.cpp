#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/target/dimensions.hpp"
#include "cmacsim/target/estimator_terms.hpp"
#include "cmacsim/target/memories.hpp"

namespace cmacsim {
namespace {

using namespace cells::block;

// LUT4s for each bit of a multiplexer.
double selector(double ways) { return ways <= 1 ? 0 : std::max(1.0, 0.75 * ways - 1); }

double descriptor_bits(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const double factors = build.factor_bits() * (1 + 2 * build.smoothing);
  if (build.frozen) return factors;
  const double each_input = 20 + build.level_bits + d.hash + d.search + build.wrap * d.cell;
  return factors + 16 + d.phase + d.hash + 32 * build.hash_mixed + 2 * d.address +
         d.inputs * each_input;
}

// In a frozen build, a step that an input's thresholds never reach is mostly constant.
double search_steps(const Dimensions& d) {
  double steps = 0;
  for (uint32_t i = 0; i < d.build.inputs; ++i) {
    const uint32_t count = d.design.networks.at(0).registers.input[i].threshold_count;
    if (reaches_address(d.design, i)) steps += d.build.frozen ? cmac::clog2(count + 1) : d.search;
  }
  return steps;
}

struct Multiplier {
  const char* block;
  double copies;
  uint32_t a_bits;
  uint32_t b_bits;
  bool is_inferred;
  double stages;
  double interval = 1;  // above 1, rows of adders are folded
};

std::vector<Multiplier> multipliers_of(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const bool inferred = build.inferred();
  const uint32_t weight = build.weight_bits;
  const uint32_t sum = build.sum_bits();
  const double interval = build.overlap ? build.sum_interval() : d.multiplying;
  const double rates = build.multiplier * d.outputs;
  const double bases = build.basis * d.lanes;
  return {{kUpdate, rates, sum + 1, 16, inferred, d.multiplying, interval},
          {kUpdate, rates * build.smoothing, sum, 16, inferred, d.multiplying, interval},
          {kUpdate, rates * build.smoothing * d.lanes, weight, 16, inferred, d.multiplying},
          {kUpdate, bases, 32, 16, inferred, d.multiplying},
          {kUpdate, bases * d.outputs, weight + 2, 16, inferred, d.multiplying},
          {kBasis, bases * (d.inputs - 1), 16, 16, inferred, d.multiplying},
          {kNormaliser, bases, 16, 16, inferred, d.multiplying},
          {kNormaliser, bases * d.outputs, weight, 16, inferred, d.multiplying},
          {kNormaliser, build.basis * d.outputs, sum + 15, 32, build.dsp != 0, d.scaling_stages,
           1.0 * build.sum_interval()}};
}

uint32_t dsp_tiles(const Multiplier& multiplier, Technology technology) {
  const auto tiles = [&](uint32_t bits, uint32_t widest) {
    if (multiplier.stages > 1) return (bits + 15) / 16;
    // A piece of one bit is left to logic.
    return std::max(1U, (bits + widest - 2) / widest);
  };
  const uint32_t widest = technology == Technology::kUltraPlus ? 16 : 18;
  return tiles(multiplier.a_bits, technology == Technology::kSeries7 ? 25 : widest) *
         tiles(multiplier.b_bits, widest);
}

void add_multipliers(const Dimensions& d, const Device& device, Terms& terms) {
  for (const Multiplier& each : multipliers_of(d)) {
    const double a = each.a_bits;
    const double b = each.b_bits;
    const bool is_hard = each.is_inferred && device.capacity.dsp_blocks != 0;
    const double rows = each.interval == 1 ? a * b
                                           : in_a_stage(each.stages, each.interval) * a *
                                                 (in_a_stage(b, each.stages - 1) + 1);
    const double registers = (a + b) * in_a_stage(each.stages, each.interval);
    const double tiles = dsp_tiles(each, device.technology);
    terms.insert(
        terms.end(),
        {{"inferred_multipliers", each.block,
          each.copies * each.is_inferred * !is_hard * 2.8 * a * b},
         {"around_dsp_blocks", each.block, each.copies * is_hard * (a + b) * (tiles - 0.5)},
         {"rows_of_adders", each.block, each.copies * !each.is_inferred * rows},
         {"multiplier_registers", each.block, each.copies * registers}});
  }
}

void add_memories(const Dimensions& d, const Target& target, Terms& terms) {
  const MemoryPlan plan = plan_memories(d.design, target);
  for (const char* block :
       {kQueues, kScheduler, kQuantiser, kAddresses, kBasis, kWeights, kUpdate}) {
    const auto of = [&](const auto& by_block) {
      return by_block.count(block) ? by_block.at(block) : 0;
    };
    terms.insert(terms.end(),
                 {{std::string_view(block) == kQuantiser ? "stored_thresholds" : "stored_bits",
                   block, of(plan.stored_bits)},
                  {"read_ways", block, 0.7 * of(plan.read_ways)},
                  {"lut_rams", block, of(plan.lut_rams)},
                  {"block_choice", block, 0.7 * of(plan.joining_cells)}});
  }
  const auto add_queue = [&](double width, uint32_t depth, uint32_t stages) {
    if (stages == 2 && depth > 2) return;
    terms.insert(terms.end(), {{"queue_registers", kQueues, width * depth},
                               {"read_ways", kQueues,
                                (stages != 2) * width * (selector(depth) + (stages == 0))}});
  };
  const cmac::Build& build = d.build;
  add_queue(3 + 16 * d.inputs + d.outputs * d.sum, build.command_depth, build.command_stages);
  add_queue(d.outputs * d.sum, build.result_depth, build.result_stages);
  add_queue(d.outputs * d.sum, build.learners(), 2);
}

// If no input reaches the low bits of a frozen polynomial hash, most of the crossbar is constant.
bool bank_follows_overlay(const core::Design& design) {
  if (!design.build.frozen || !design.build.hash_polynomial) return false;
  const cmac::NetworkRegisters& network = design.networks.at(0).registers;
  return std::all_of(network.input, network.input + network.input_count,
                     [&](const auto& input) { return input.stride % design.build.banks == 0; });
}

double crossbar(const Dimensions& d) {
  const double word = d.outputs * d.weight;
  return d.build.shared * (bank_follows_overlay(d.design) ? 0.5 : 1.8) *
         (d.banks * ((d.address + word) * selector(d.lanes) + 3 * d.lanes) +
          d.lanes * (word * selector(d.banks) + d.address));
}

Terms front_terms(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const double command = 16 * d.inputs + d.outputs * d.sum;
  const double offset_bits = d.lanes * d.inputs * d.phase;
  const double frozen = build.frozen;
  const double programmable = d.programmable;
  const double modular = build.hash_remainder;
  const double lane_hash = d.lanes * d.binary_hash * d.hash * (1 + d.inputs / 2);
  const double lane_mixing = d.lanes * (build.hash_mixed * 90 + 3 * d.address);
  const double steps = search_steps(d);
  return {
      {"bus", kBus, 400 + 6 * d.address},
      {"programmable_bus", kBus, 250 * programmable},
      {"command_port", kBus, command + 3 * d.outputs * d.sum},
      {"streams", kBus, (build.stream_words != 0) * (command + 30)},
      {"read_back", kBus, 0.5 * build.networks * descriptor_bits(d)},
      {"table_port", kBus, (d.search != 0 || build.basis) * (60 + 10 * d.inputs)},
      {"weight_port", kBus, d.weight * selector(d.outputs * d.banks)},
      {"load_mark", kBus, build.keep_weights * 45.0},
      {"descriptors", kDescriptors, 1.2 * build.networks * descriptor_bits(d)},
      {"descriptor_checker", kDescriptors, programmable * (60 + 15 * d.inputs)},
      {"network_choice", kDescriptors, 1.3 * selector(build.networks) * descriptor_bits(d)},
      {"queues", kQueues,
       30 + 6.0 * cmac::clog2(build.command_depth * build.result_depth * build.learners())},
      {"scheduler", kScheduler, 100 + 10.0 * cmac::clog2(d.beat_rows)},
      {"tags", kScheduler, 6.0 * build.front_cycles() + (3 + d.lanes / 2) * build.sum_cycles()},
      {"hazard_unit", kScheduler,
       build.overlap *
           (80 + build.history() * d.lanes * d.address * (build.most_beats() > 1 ? 0.7 : 1.7))},
      {"quantiser", kQuantiser, d.inputs * (25 + 2.5 * build.level_bits)},
      {"programmable_quantiser", kQuantiser, d.inputs * 65 * programmable},
      {"threshold_search", kQuantiser, steps * (24 + d.search * programmable)},
      {"quantiser_registers", kQuantiser,
       d.inputs * (16 + d.search) * std::max(0.0, d.search + d.quantiser_spare - 1 - programmable)},
      {"cell_divider", kAddresses, d.inputs * d.divides * (2.2 - frozen) * d.cell * (d.phase + 2)},
      {"address_registers", kAddresses, d.inputs * (d.cell + d.phase) * build.address_stages},
      {"offsets", kAddresses, offset_bits * (2 * programmable + 2 * build.basis)},
      {"frozen_carries", kAddresses, frozen * offset_bits * 2},
      {"frozen_offsets", kAddresses,
       frozen * offset_bits * (d.beat_rows <= 16 ? d.beat_rows / 16.0 : d.beat_rows / 6.0)},
      {"binary_hash", kHash,
       programmable * d.binary_hash * d.inputs * d.hash *
           (build.terms_folded() ? 4.5 : d.cell * (1.9 + 0.5 * build.hash_polynomial))},
      {"frozen_hash", kHash,
       frozen * d.binary_hash * (d.inputs * d.cell * (3 + d.hash / 8) + d.hash)},
      {"remainder_hash", kHash,
       modular * d.address *
           (d.inputs * (d.cell * (1 + 2 * build.wrap) + 2) +
            (d.cell + d.input_levels) * (2.2 - frozen))},
      {"lane_hash", kHash, programmable * lane_hash},
      {"frozen_lane_hash", kHash, frozen * lane_hash},
      {"lane_mixing", kHash, programmable * lane_mixing},
      {"frozen_lane_mixing", kHash, frozen * lane_mixing},
      {"mixing_registers", kHash, build.hash_mixed * d.lanes * 32 * std::min(d.word_stages, 2.0)},
      {"lane_remainder", kHash,
       modular * d.lanes *
           (d.inputs * (d.address + d.spare) * 1.2 + d.spare * (d.address + 2) * (2.2 - frozen))},
      {"hash_registers", kHash,
       d.lanes * (d.inputs * (build.term_stages() - 1) +
                  std::max(0.0, d.lane_stages - build.lane_steps()) * d.address) +
           4 * build.hash_stages},
      {"basis_registers", kBasis, build.basis * d.lanes * 16 * (d.inputs + 2)},
  };
}

Terms back_terms(const Dimensions& d) {
  const cmac::Build& build = d.build;
  const double lane_bits = d.outputs * d.lanes * d.weight;
  const double interval = build.sum_interval();
  const double moment = d.sum + 15;
  return {
      {"banks", kWeights,
       d.banks * (d.outputs * d.weight * build.sram_latency + d.address * (2 + build.single_port))},
      {"bank_registers", kWeights,
       build.sram_stages * d.banks * (d.outputs * d.weight + 2 * d.address)},
      {"crossbar", kWeights, crossbar(d)},
      {"summing", kSumming, !build.basis * (2 * lane_bits + 2 * d.outputs * d.sum)},
      {"summing_registers", kSumming, lane_bits * (build.summing_stages > std::log2(d.lanes) + 1)},
      {"normaliser_dividers", kNormaliser,
       build.basis * in_a_stage(d.divider_stages - 1, interval) *
           ((2 * d.squares - 16) * (2 * in_a_stage(32, d.divider_stages - 1) + 2) + 64)},
      {"normaliser", kNormaliser,
       build.basis * (32 * in_a_stage(d.scaling_stages, interval) +
                      d.outputs * moment * in_a_stage(d.divider_stages, interval) +
                      d.lanes * (50 + d.outputs * moment))},
      {"update", kUpdate, 40 + (8 + d.lanes) * build.update_stages},
      {"lane_weights", kUpdate, lane_bits * 3},
      {"smoothing", kUpdate, lane_bits * build.smoothing * (2 + build.update_stages)},
      {"scalers", kUpdate,
       d.outputs * (1 + build.smoothing) * (d.sum + 16 * build.multiplier + d.weight) * 4.5},
      {"lane_scalers", kUpdate,
       d.outputs * d.lanes * build.smoothing * (16 * build.multiplier + 2 * d.weight) * 3},
      {"counters", kCounters, build.counters * (400 + 3 * (d.inputs + d.outputs * d.lanes))},
      {"counter_port", kBus, build.counters * 100.0},
  };
}

}  // namespace

Terms area_terms(const core::Design& design, const Target& target) {
  const Dimensions d(design);
  Terms terms = front_terms(d);
  for (const Term& term : back_terms(d)) terms.push_back(term);
  add_multipliers(d, *target.device, terms);
  add_memories(d, target, terms);
  return terms;
}

uint32_t dsp_blocks(const core::Design& design, const Device& device) {
  double blocks = 0;
  for (const Multiplier& each : multipliers_of(Dimensions(design)))
    blocks += each.is_inferred * each.copies * dsp_tiles(each, device.technology);
  return device.capacity.dsp_blocks != 0 ? blocks : 0;
}

}  // namespace cmacsim
