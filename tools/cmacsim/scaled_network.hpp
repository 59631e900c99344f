// A network together with the scaling between the user's units and its integers.
#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/dataset.hpp"
#include "cmacsim/scenario.hpp"

namespace cmacsim {

// What scaling needs to know about the training rows.
struct RowStatistics {
  explicit RowStatistics(const Rows& rows);

  size_t rows;
  std::vector<core::InputRange> inputs;
  std::vector<std::vector<double>> sorted_inputs;  // of a sample, if there are very many rows
  std::vector<core::InputRange> targets;
  std::vector<double> target_means;
};

struct CompositeParts;

struct ScaledNetwork {
  core::Settings settings;
  core::Descriptor descriptor;
  uint32_t weight_bits = 0;
  std::vector<core::InputRange> ranges;
  std::vector<core::OutputScale> scales;
  std::vector<int32_t> weights;                       // as core::Cmac::weights(); empty for zeros
  std::shared_ptr<const CompositeParts> composite{};  // unless the network is a plain one

  std::vector<uint16_t> input_codes(const Rows& rows) const;  // [row][input]
  std::vector<int32_t> target_codes(const Rows& rows) const;  // [row][output]
  std::vector<double> decode(const std::vector<int32_t>& results) const;
  std::vector<double> centers() const;  // what untrained weights answer
  // How far through its level each of a row's inputs is, from 0 to 1. The levels are equal.
  void level_fractions(const double* inputs, const uint16_t* codes, double* fractions) const;
  // For each input, how many of its codes stand for a value outside its range.
  std::vector<uint64_t> count_clamped(const std::vector<uint16_t>& codes) const;
};

// `results` are by [row][output].
std::vector<double> decode_by_output(const std::vector<core::OutputScale>& scales,
                                     const std::vector<int32_t>& results);

// These take a resolved scenario, and throw SettingError.

// The network with the given encoded thresholds (a list per input) and output scales.
ScaledNetwork scaled_network(const Scenario& scenario,
                             const std::vector<std::vector<uint16_t>>& thresholds,
                             const std::vector<core::OutputScale>& scales);
// The network before training: scaled to the training rows, or the one that is resumed.
ScaledNetwork initial_network(const Scenario& scenario, const RowStatistics& statistics);

}  // namespace cmacsim
