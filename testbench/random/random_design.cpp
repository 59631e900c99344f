#include "testbench/random/random_design.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cmacsim::testbench {
namespace {

core::InputSettings random_input(Dice& dice, uint32_t width, bool unhashed, bool unequal) {
  core::InputSettings input;
  const uint32_t cells = dice.between(1, unhashed ? 3 : dice.pick({4, 20, 250}));
  input.wraps = dice.percent(15);
  input.levels = input.wraps ? cells * width : dice.between(1, cells * width);
  if (unequal && input.levels <= 1024 && dice.percent(60)) {
    input.thresholds.resize(input.levels - 1);
    for (uint16_t& threshold : input.thresholds) threshold = dice.below(core::kMaxLevels);
    std::sort(input.thresholds.begin(), input.thresholds.end());
  }
  return input;
}

core::Hardware random_hardware(Dice& dice) {
  core::Hardware hardware;
  hardware.lanes = dice.pick({1, 2, 4, 4, 8, 16, 32});
  hardware.weight_bits = dice.pick({8U, 16U, 24U, dice.between(8, 24)});
  hardware.sram_latency = dice.pick({1, 1, 2, 3, 4});
  hardware.command_depth = dice.pick({1, 2, 3, 4, 7, 64});
  if (dice.percent(70)) hardware.result_depth = dice.pick({1, 2, 3, 5, 16, 64});
  hardware.single_port = dice.percent(30);
  hardware.multiplier = dice.percent(75);
  hardware.counters = dice.percent(90);
  hardware.frozen = dice.percent(15);
  hardware.stream = dice.percent(85);
  if (hardware.stream && dice.percent(40)) hardware.stream_words = dice.pick({1, 2, 3, 5, 16});
  hardware.pipeline = dice.pick({cmac::Depth::kShort, cmac::Depth::kBalanced, cmac::Depth::kDeep});
  hardware.bus = static_cast<cmac::BusKind>(dice.below(3));
  hardware.overlap_training = dice.percent(50);
  hardware.keep_weights = dice.percent(30);
  hardware.dsp = dice.percent(30);
  return hardware;
}

// Some blocks get any depth from their least to a little over their deepest.
void vary_depths(Dice& dice, cmac::Build& build, cmac::Depth pipeline) {
  for (const cmac::Block& block : cmac::kBlocks) {
    const uint32_t any = dice.between(
        block.stages_at(build, cmac::Depth::kLeast),
        std::min(block.stages_at(build, cmac::Depth::kDeep) + 2, cmac::parameter_of(block).max));
    build.*block.stages = dice.percent(50) ? any : block.stages_at(build, pipeline);
  }
}

}  // namespace

core::Settings random_settings(Dice& dice, core::Layout layout, bool multiplier) {
  core::Settings settings;
  settings.layout = layout;
  settings.multiplier = multiplier;
  settings.seed = dice.next();
  settings.overlays = dice.pick(
      {dice.between(1, 8), dice.between(1, 40), dice.between(1, 256), 1U << dice.between(0, 8)});
  if (dice.percent(15)) settings.cell_width = dice.between(1, settings.overlays);
  settings.outputs = dice.pick({1, 1, 1, 2, 3, 8});
  settings.hash = dice.pick({core::Hash::kMixed, core::Hash::kMixed, core::Hash::kPolynomial,
                             core::Hash::kRemainder, core::Hash::kNone});
  const bool unhashed = settings.hash == core::Hash::kNone;
  const bool unequal = dice.percent(25);
  settings.inputs.resize(unhashed ? dice.between(1, 3) : dice.pick({1, 2, 3, 4, 4, 5, 8, 16}));
  for (auto& input : settings.inputs)
    input = random_input(dice, settings.width(), unhashed, unequal);
  settings.offsets =
      dice.pick({core::Offsets::kSpread, core::Offsets::kDiagonal, core::Offsets::kRandom});

  const uint32_t least = 1U << cmac::clog2(settings.overlays);
  settings.weights = unhashed ? core::weights_without_hashing(settings) : least << dice.below(7);
  if (unhashed || settings.hash == core::Hash::kRemainder) {
    settings.weights += dice.below(settings.weights);
  }
  if (multiplier && dice.percent(25)) {
    settings.basis = dice.pick({core::Basis::kLinear, core::Basis::kQuadratic, core::Basis::kCubic,
                                core::Basis::kGaussian});
  }
  settings.rate = 2 * dice.unit();
  if ((multiplier || least == settings.overlays) && dice.percent(25)) {
    settings.smoothing = dice.unit() / 2;
  }
  return settings;
}

core::Design random_design(uint64_t seed) {
  // Larger builds add minutes of compiling and nothing new.
  constexpr uint32_t kMostLaneSlices = 200;
  for (Dice dice(seed);;) {
    core::Hardware hardware = random_hardware(dice);
    const auto layout = dice.percent(35) ? core::Layout::kShared : core::Layout::kPartitioned;
    if (layout == core::Layout::kShared) hardware.banks = 1U << dice.below(6);
    hardware.overlap_training &= layout != core::Layout::kShared;
    std::vector<core::Descriptor> networks(hardware.frozen ? 1 : dice.pick({1, 1, 1, 2, 3, 16}));
    for (auto& network : networks) {
      network = core::describe(random_settings(dice, layout, hardware.multiplier));
    }
    core::Design design = core::design_for(std::move(networks), hardware);
    const cmac::Build& build = design.build;
    const uint32_t slices = std::max(build.lanes, build.banks) * (build.inputs + 2 * build.outputs);
    if (slices > kMostLaneSlices) continue;
    if (dice.percent(50)) vary_depths(dice, design.build, hardware.pipeline);
    // Software changes these in any other build.
    for (uint32_t i = 0; build.frozen && i < build.inputs; ++i) {
      design.networks[0].registers.input[i].origin = dice.below(3000);
      design.networks[0].registers.input[i].shift = dice.below(4);
    }
    return design;
  }
}

std::string describe_build(const cmac::Build& build) {
  std::string text;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    const uint32_t value = build.*parameter.member;
    if (value != 0) text += fmt::format("{}{}={}", text.empty() ? "" : " ", parameter.name, value);
  }
  return text;
}

}  // namespace cmacsim::testbench
