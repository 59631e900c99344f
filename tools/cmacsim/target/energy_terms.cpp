#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/target/estimator_terms.hpp"
#include "cmacsim/target/memories.hpp"

namespace cmacsim {

Terms energy_terms(const core::Design& design, const Target& target, const Footprint& footprint,
                   const Events& events) {
  using namespace cells::block;
  const cells::FlipFlop& flip_flop = target.library->flip_flop;
  double beats = 0;
  for (const core::Descriptor& network : design.networks)
    beats += 1.0 * core::beats(network.registers.overlay_count, design.build.lanes) /
             design.networks.size();
  const double reads = events.commands * beats;
  const double writes = events.learning_commands * beats;
  // A block at work is taken to spend what its area in flip-flops spends on the clock.
  const auto busy_nj = [&](std::initializer_list<const char*> blocks) {
    double area = 0;
    for (const char* block : blocks) area += footprint.area_by_block.at(block);
    return area / flip_flop.area_um2 * flip_flop.clock_pj / 1000;
  };
  double macros_pj = 0;
  for (const Memory& memory : used_memories(design)) {
    if (memory.rows < target.settings.macro_rows) continue;
    const std::string_view block = memory.block;
    const double lanes_a_bank = 1.0 * design.build.lanes / design.build.banks;
    const double accesses = block == kWeights     ? (reads + writes) * lanes_a_bank
                            : block == kUpdate    ? 2 * writes
                            : block == kQuantiser ? events.commands
                            : block == kQueues    ? 2 * events.commands
                                                  : reads;
    macros_pj += accesses * memory.copies * memory.width *
                 macro_for(memory.rows, memory.width, false, memory.is_weights(), target).bit_pj;
  }
  const double leakage_nw = flip_flop.leakage_nw * footprint.logic_um2 / flip_flop.area_um2;
  return {
      {"clock", "", events.cycles * footprint.used.flip_flops * flip_flop.clock_pj / 1000},
      {"leakage", "", events.cycles * 1e-6 * leakage_nw / footprint.fmax_mhz.value_or(1)},
      {"macros", "", macros_pj / 1000},
      {"bus", "", 0.1 * events.cycles * busy_nj({kBus, kScheduler, kCounters})},
      {"commands", "", events.commands * busy_nj({kBus, kQueues, kQuantiser, kHash, kNormaliser})},
      {"addresses", "", 0.5 * reads * busy_nj({kAddresses, kHash, kBasis})},
      {"reads", "", reads * busy_nj({kWeights, kSumming})},
      {"steps", "", events.learning_commands * busy_nj({kUpdate})},
      {"writes", "", 0.3 * writes * busy_nj({kUpdate, kWeights})},
  };
}

}  // namespace cmacsim
