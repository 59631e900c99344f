// A network in the user's units: one or more parts that the accelerator holds, the way that they
// combine, and the scaling between the user's values and their integers.
#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/data/rows.hpp"
#include "core/hardware.hpp"
#include "firmware/composite/plan.hpp"

namespace cmacsim {

struct Part {
  core::Settings settings;
  core::Descriptor descriptor;

  uint64_t weight_count() const { return descriptor.usable_words() * settings.outputs; }
};

struct Network {
  std::vector<core::InputSettings> inputs;
  std::vector<core::InputRange> ranges;
  std::vector<core::OutputScale> scales;
  uint32_t weight_bits = 0;
  std::vector<Part> parts;
  cmac::CompositePlan combination{};
  // Those of each kept part in turn, as core::Cmac::weights(). Empty for zeros.
  std::vector<int32_t> weights;

  // Whether firmware stands between the user's codes and the accelerator's.
  bool is_composite() const { return combination.composition != cmac::Composition::kPlain; }
  uint64_t weight_count() const;  // of all parts and outputs
  // Throws SettingError.
  core::Design design(const core::Hardware& hardware) const;

  // The equal parts of an input's range, whose codes start at 1.
  uint32_t steps(size_t input) const {
    return inputs[input].thresholds.empty() ? inputs[input].levels : core::kMaxLevels;
  }
  std::vector<uint16_t> input_codes(const Rows& rows) const;  // [row][input]
  std::vector<int32_t> target_codes(const Rows& rows) const;  // [row][output]
  // How far through its level each of a row's inputs is, from 0 to 1. The levels are equal.
  void level_fractions(const double* values, const uint16_t* codes, double* fractions) const;
  // For each input, how many of its codes stand for a value outside its range.
  std::vector<uint64_t> count_clamped(const std::vector<uint16_t>& codes) const;
};

// `results` are by [row][output].
std::vector<int32_t> encode(const std::vector<core::OutputScale>& scales,
                            const std::vector<double>& values);
void decode(const std::vector<core::OutputScale>& scales, const int32_t* results, size_t count,
            double* values);
std::vector<double> decode(const std::vector<core::OutputScale>& scales,
                           const std::vector<int32_t>& results);

}  // namespace cmacsim
