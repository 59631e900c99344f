#include "testbench/random/random_network.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/hardware.hpp"
#include "core/tables.hpp"

namespace cmacsim::testbench {
namespace {

cmac::Hash any_built_hash(Dice& dice, const cmac::Build& build) {
  const uint32_t is_built[] = {build.hash_mixed, build.hash_polynomial, build.hash_remainder};
  for (;;) {
    const uint32_t hash = dice.below(std::size(is_built));
    if (is_built[hash]) return static_cast<cmac::Hash>(hash);
  }
}

void place_at_random(Dice& dice, const cmac::Build& build, cmac::NetworkRegisters& network) {
  const cmac::Hash hash = any_built_hash(dice, build);
  const bool is_mixed = hash == cmac::Hash::kMixed;
  network.hash = static_cast<uint32_t>(hash);
  network.overlay_count =
      dice.edgy(1, std::min(build.overlays, build.shared ? ~0U : build.words() * build.lanes));
  network.size = 1;
  const uint32_t room = build.words() / core::extent(network, build);
  network.size = hash == cmac::Hash::kRemainder ? dice.edgy(1, room)
                                                : 1U << dice.edgy(0, cmac::clog2(room + 1) - 1);
  if (build.shared && !is_mixed) {
    network.overlay_count = std::min(network.overlay_count, network.size);
  }
  network.base = dice.edgy(0, build.words() - core::extent(network, build));
  const auto any_term = [&] { return is_mixed ? dice.word() : dice.edgy(0, network.size - 1); };
  network.polynomial = any_term();
  network.seed = build.hash_mixed ? dice.word() : 0;
  for (uint32_t i = 0; i < network.input_count; ++i) network.input[i].stride = any_term();
}

void quantise_at_random(Dice& dice, const cmac::Build& build, uint32_t width,
                        cmac::InputRegisters& input) {
  const uint32_t most_level = width * cmac::largest(build.cell_bits) - 1;
  const uint32_t most_top = cmac::largest(build.level_bits);
  input.origin = dice.pick({0U, 1U, dice.below(1 << 8), dice.below(1 << 16)});
  input.shift = dice.percent(50) ? 0 : dice.below(dice.pick({17 - build.level_bits, 16U}));
  if (build.threshold_bits != 0 && dice.percent(60)) {
    input.threshold_count = dice.edgy(1, std::min(cmac::largest(build.threshold_bits), most_level));
  }
  input.top = dice.edgy(0, input.threshold_count != 0 ? most_top : std::min(most_top, most_level));
  if (build.wrap && dice.percent(40)) {
    input.wrap_cells = dice.percent(75) ? core::top_level(input) / width + 1
                                        : dice.between(1, cmac::largest(build.cell_bits));
  }
}

}  // namespace

core::Descriptor random_network(Dice& dice, const cmac::Build& build) {
  core::Descriptor network;
  network.layout = build.shared ? core::Layout::kShared : core::Layout::kPartitioned;
  cmac::NetworkRegisters& registers = network.registers;
  registers.input_count = dice.edgy(1, build.inputs);
  registers.output_count = dice.edgy(1, build.outputs);
  registers.width = build.frozen ? build.cell_width : dice.edgy(1, build.cell_width);
  registers.shaped = build.basis && dice.percent(70);
  place_at_random(dice, build, registers);
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    quantise_at_random(dice, build, registers.width, registers.input[i]);
    for (uint16_t& offset : network.offsets.emplace_back(registers.overlay_count)) {
      offset = dice.below(registers.width);
    }
  }
  retune_at_random(dice, build, network);
  return network;
}

void retune_at_random(Dice& dice, const cmac::Build& build, core::Descriptor& network) {
  cmac::NetworkRegisters& registers = network.registers;
  const auto factor = [&](double value) {
    return core::Factor::nearest(value, build.multiplier).word();
  };
  const double smoothing = build.smoothing && dice.percent(70) ? dice.unit() / 2 : 0;
  registers.rate = factor(2 * dice.unit() / registers.overlay_count);
  registers.smoothing_gain = factor(smoothing / registers.overlay_count);
  registers.smoothing_decay = factor(smoothing);
  network.thresholds.clear();
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    auto& thresholds = network.thresholds.emplace_back(registers.input[i].threshold_count);
    for (uint16_t& threshold : thresholds) threshold = dice.between(0, registers.input[i].top);
    std::sort(thresholds.begin(), thresholds.end());
  }
  if (!registers.shaped) return;
  network.bump = core::stepped_bump(dice.pick({core::Basis::kLinear, core::Basis::kGaussian}),
                                    registers.width);
  if (dice.percent(50)) {
    for (uint16_t& height : network.bump) height = dice.edgy(0, core::kBumpOne);
  }
}

}  // namespace cmacsim::testbench
