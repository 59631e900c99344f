#include "cmacsim/target/memories.hpp"

#include <cmath>

#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/target/dimensions.hpp"

namespace cmacsim {
namespace {

// One way to set up a RAM of the part.
struct RamShape {
  uint32_t width;
  uint32_t rows;
  uint32_t mask_bits;        // that a write enable covers
  double cost;               // to Yosys, in bits of flip-flop
  uint32_t logic_cells = 0;  // if it is made of them, and is no block
};

std::vector<RamShape> ram_shapes(Technology technology) {
  if (technology == Technology::kIce40 || technology == Technology::kUltraPlus)
    return {{16, 256, 1, 64}, {8, 512, 8, 64}, {4, 1024, 4, 64}, {2, 2048, 2, 64}};
  const bool is_ecp5 = technology == Technology::kEcp5;
  const double cost = is_ecp5 ? 128 : 129;
  std::vector<RamShape> shapes = {{36, 512, 9, cost}, {18, 1024, 9, cost}, {9, 2048, 9, cost},
                                  {4, 4096, 4, cost}, {2, 8192, 2, cost},  {1, 16384, 1, cost}};
  if (is_ecp5) {
    shapes.push_back({4, 16, 4, 4, 6});
  } else {
    shapes.insert(shapes.end(), {{6, 32, 6, 8, 4}, {3, 64, 3, 8, 4}});
  }
  return shapes;
}

uint32_t pieces(uint64_t whole, uint32_t piece) { return (whole + piece - 1) / piece; }

void keep_in_flip_flops(const Memory& memory, MemoryPlan& plan) {
  plan.stored_bits[memory.block] += memory.copies * memory.width * (memory.rows + 1);
  plan.read_ways[memory.block] += memory.copies * memory.width * (memory.rows - 1);
}

void place_on_fpga(const Memory& memory, Technology technology, bool forced, MemoryPlan& plan) {
  const uint32_t width = memory.width;
  double least = forced ? INFINITY : width * memory.rows;
  RamShape best{};
  uint32_t count = 0;
  for (const RamShape& shape : ram_shapes(technology)) {
    const uint32_t layers = pieces(memory.rows, shape.rows);
    const uint32_t padded =
        memory.parts * pieces(pieces(width, memory.parts), shape.mask_bits) * shape.mask_bits;
    const uint32_t rams = pieces(uint64_t{layers} * padded, shape.width);
    const double cost =
        shape.cost * rams + (layers - 1) * width / 2.0 + (layers > 1) * layers / 2.0 + 2;
    if (cost < least) std::tie(least, best, count) = std::tuple(cost, shape, rams);
  }
  if (count == 0) return keep_in_flip_flops(memory, plan);
  const uint32_t layers = pieces(memory.rows, best.rows);
  if (layers == 1)
    count -= pieces(width, best.width) - pieces(width - memory.unread_top_bits, best.width);
  plan.joining_cells[memory.block] += memory.copies * (layers - 1) * (width + 2);
  plan.lut_rams[memory.block] += memory.copies * count * best.logic_cells;
  plan.ram_blocks += best.logic_cells == 0 ? memory.copies * count : 0;
}

MemoryPlan plan_on_fpga(const std::vector<Memory>& memories, const Device& device,
                        bool queues_in_blocks) {
  constexpr uint32_t kLargeRows = 16384, kLargeWidth = 16, kLargeCost = 32;  // in RAM blocks
  MemoryPlan plan;
  plan.queues_in_blocks = queues_in_blocks;
  for (const Memory& memory : memories) {
    if (memory.has_one_port && device.capacity.single_port_rams != 0) {
      MemoryPlan in_blocks;
      place_on_fpga(memory, device.technology, false, in_blocks);
      const uint32_t layers = pieces(memory.rows, kLargeRows);
      const uint32_t rams = memory.copies * layers * pieces(memory.width, kLargeWidth);
      if (rams <= device.capacity.single_port_rams || kLargeCost * rams < in_blocks.ram_blocks) {
        plan.single_port_rams = rams;
        plan.joining_cells[memory.block] += memory.copies * (layers - 1) * (memory.width + 2);
        continue;
      }
    }
    const bool is_queue = std::string_view(memory.block) == cells::block::kQueues;
    place_on_fpga(memory, device.technology, queues_in_blocks && is_queue, plan);
  }
  return plan;
}

// A frozen build drops the steps of the search that an input's thresholds do not reach.
void add_thresholds(const core::Design& design, std::vector<Memory>& memories) {
  const cmac::Build& build = design.build;
  for (uint32_t input = 0; input < build.inputs; ++input) {
    const uint32_t count = design.networks.at(0).registers.input[input].threshold_count;
    for (uint32_t step = 0; step < build.threshold_bits; ++step) {
      const bool is_used = reaches_address(design, input) &&
                           (!build.frozen || 1U << (build.threshold_bits - 1 - step) <= count);
      memories.push_back(
          {cells::block::kQuantiser, 1, 16, build.networks << step, 1, false, is_used});
    }
  }
}

}  // namespace

bool Memory::is_weights() const { return std::string_view(block) == cells::block::kWeights; }

std::vector<Memory> memories_of(const core::Design& design) {
  namespace block = cells::block;
  const cmac::Build& build = design.build;
  const uint32_t lanes = build.lanes;
  const uint32_t sums = build.outputs * build.sum_bits();
  const uint32_t beat_rows = std::max(2U, 1U << cmac::clog2(build.most_beats()));
  const uint32_t kept_rows = beat_rows << build.overlap * cmac::clog2(build.history() + 1);
  const uint32_t lane_parts = build.shared ? lanes : 1;
  std::vector<Memory> memories;
  const auto add = [&](const char* name, uint32_t copies, uint32_t width, uint32_t rows,
                       uint32_t parts = 1) -> Memory& {
    return memories.emplace_back(Memory{name, copies, width, rows, parts});
  };
  const auto add_queue = [&](uint32_t width, uint32_t depth, uint32_t stages, uint32_t unread = 0) {
    if (stages == 2 && depth > 2) add(block::kQueues, 1, width, depth - 1).unread_top_bits = unread;
  };
  add(block::kWeights, build.banks * build.outputs, build.weight_bits, build.bank_depth)
      .has_one_port = build.single_port;
  add_queue(4 + std::max(cmac::clog2(build.networks), 1U) + 16 * build.inputs + sums,
            build.command_depth, build.command_stages);
  add_queue(2 + sums, build.result_depth, build.result_stages, build.stream_words == 0 ? 2 : 0);
  add_queue(sums, build.learners(), 2);
  add(block::kUpdate, 1, lanes * build.address_bits(), kept_rows);
  add(block::kUpdate, build.outputs, lanes * build.weight_bits, kept_rows, lane_parts);
  if (build.overlap && build.most_beats() > 1)
    add(block::kScheduler, 1, build.history() * lanes * build.address_bits(), beat_rows);
  if (!build.frozen) {
    add(block::kAddresses, 1, lanes * build.inputs * build.phase_bits(), build.networks * beat_rows,
        lanes * build.inputs);
  }
  add_thresholds(design, memories);
  if (build.basis) {
    add(block::kBasis, lanes * build.inputs, 16, build.networks << build.phase_bits());
    add(block::kUpdate, 1, lanes * 16, kept_rows, lane_parts);
  }
  for (Memory& memory : memories) memory.rows = std::max(memory.rows, 2U);
  return memories;
}

std::vector<Memory> used_memories(const core::Design& design) {
  std::vector<Memory> memories = memories_of(design);
  const auto is_dropped = [](const Memory& memory) { return !memory.is_read; };
  memories.erase(std::remove_if(memories.begin(), memories.end(), is_dropped), memories.end());
  return memories;
}

MemoryPlan plan_memories(const core::Design& design, const Target& target) {
  const Device& device = *target.device;
  const std::vector<Memory> memories = used_memories(design);
  if (!device.is_cells()) {
    // Yosys prefers flip-flops for a short queue, even where the weights leave the blocks free.
    MemoryPlan roomy = plan_on_fpga(memories, device, true);
    const bool has_room =
        roomy.single_port_rams != 0 && roomy.ram_blocks <= device.capacity.ram_blocks;
    return has_room ? roomy : plan_on_fpga(memories, device, false);
  }
  MemoryPlan plan;
  for (const Memory& memory : memories) {
    if (memory.rows < target.settings.macro_rows) {
      keep_in_flip_flops(memory, plan);
    } else {
      const Macro macro =
          macro_for(memory.rows, memory.width, memory.has_one_port, memory.is_weights(), target);
      plan.macros_um2 += memory.copies * macro.area_um2;
      plan.ram_blocks += memory.copies;
    }
  }
  return plan;
}

Macro macro_for(uint32_t rows, uint32_t width, bool has_one_port, bool is_weights,
                const Target& target) {
  constexpr double kBitsInFlipFlop = 12;
  constexpr double kRowsOfPeriphery = 64;
  constexpr double kSecondPort = 1.8;
  const cells::FlipFlop& flip_flop = target.library->flip_flop;
  const TargetSection& given = target.settings;
  const auto either = [](double chosen, double usual) { return chosen != 0 ? chosen : usual; };
  const double bit_um2 = either(given.memory_bit_um2, flip_flop.area_um2 / kBitsInFlipFlop);
  return {bit_um2 * (rows + kRowsOfPeriphery) * width * (has_one_port ? 1 : kSecondPort),
          either(is_weights * given.memory_access_ns, flip_flop.delay_ns * 0.7 * std::log2(rows)),
          either(is_weights * given.memory_bit_pj, flip_flop.clock_pj * std::sqrt(rows) / 4)};
}

}  // namespace cmacsim
