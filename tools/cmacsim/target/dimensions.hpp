// A build's parameters, and the widths that the RTL derives from them, for the estimator's terms.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/hardware.hpp"

namespace cmacsim {

// The most steps that one of the stages has to do.
inline double in_a_stage(double steps, double stages) {
  return std::ceil(steps / std::max(stages, 1.0));
}

// In a small frozen table, an input's stride can be 0, and synthesis then drops the input.
inline bool reaches_address(const core::Design& design, uint32_t input) {
  return !design.build.frozen || design.build.basis ||
         design.networks.at(0).registers.input[input].stride != 0;
}

// Constants let a frozen build drop the bits of a cell number that an input never reaches.
inline double mean_cell_bits(const core::Design& design) {
  const cmac::Build& build = design.build;
  if (!build.frozen) return build.cell_bits;
  double bits = 0;
  for (uint32_t i = 0; i < build.inputs; ++i) {
    const uint32_t top = core::top_level(design.networks.at(0).registers.input[i]);
    bits += cmac::clog2(top / build.cell_width + 2);
  }
  return bits / build.inputs;
}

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
  // Of the lanes' steps and stages, those that give the words.
  double word_steps = build.lane_steps() - 1 - (build.shared | build.overlap);
  double word_stages = std::floor(std::min<double>(lane_stages, build.lane_steps()) * word_steps /
                                  build.lane_steps());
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

}  // namespace cmacsim
