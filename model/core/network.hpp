// One network's bit-true recall and training, on weights that the caller owns.
#pragma once

#include <cstdint>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/descriptor.hpp"
#include "core/kernels.hpp"

namespace cmacsim::core {

// How the caller's memory is arranged. Partitioned, word `row` of bank b is at row * lanes + b, so
// with one lane overlay k's region starts at k * size.
struct Geometry {
  uint32_t lanes = 1;
  uint32_t weight_bits = 16;
  uint32_t sum_bits = 32;
  uint64_t words_per_output = 0;
};

struct Tally {
  uint64_t clamped_inputs = 0;
  uint64_t saturated_weights = 0;
};

class Network {
 public:
  Network(const Descriptor& descriptor, const Geometry& geometry);
  Network(const Network&) = delete;  // the plan points into the members
  Network(Network&&) = default;
  Network& operator=(const Network&) = delete;
  Network& operator=(Network&&) = default;

  uint32_t inputs() const { return plan_.inputs; }
  uint32_t outputs() const { return outputs_; }
  uint32_t overlays() const { return plan_.overlays; }

  // Finds the weight that each overlay addresses, and returns words().
  const int32_t* locate(const uint16_t* codes);

  // Of the last sample: each overlay's index into memory, an input's level, and where in its cell
  // that level lies in an overlay.
  const int32_t* words() const { return words_.data(); }
  uint32_t level(uint32_t input) const { return levels_[input]; }
  uint32_t position(uint32_t input, uint32_t overlay) const;

  // Runs one command. `operands` are targets or errors, and `results` the outputs before learning.
  // A weight that two overlays address counts twice in the sum, and takes the later one's update.
  void execute(cmac::Kind kind, const uint16_t* codes, const int32_t* operands, int32_t* results,
               int32_t* memory);

  // Takes the rate and smoothing, which may change between commands.
  void tune(const cmac::NetworkRegisters& registers);

  Tally& tally() { return tally_; }
  const Tally& tally() const { return tally_; }

 private:
  struct CellTerms {
    uint32_t term;
    uint32_t step;  // to the next cell's term
  };
  struct Input {
    int32_t origin;
    int32_t difference_mask;  // cuts the sign off, for an input that wraps
    uint32_t shift;
    uint32_t top;
    std::vector<uint16_t> thresholds;
    std::vector<CellTerms> cells;
  };

  uint32_t quantise(const Input& input, uint16_t code);
  const int32_t* find_words(const uint16_t* codes);
  void shape();
  int32_t shaped_sum() const;
  void learn(cmac::Kind kind, int32_t operand, int32_t sum, int32_t* memory);
  void move_in_place(int32_t step, int32_t* memory);
  // `target` is null unless weights are smoothed towards it.
  void move_recalled(int32_t step, const int32_t* target, int32_t* memory);

  Kernels kernels_;
  Geometry geometry_;
  bool partitioned_;
  uint32_t outputs_;
  uint32_t width_;
  uint64_t width_reciprocal_;
  Factor rate_{0};
  Factor smoothing_gain_{0};
  Factor smoothing_decay_{0};
  std::vector<Input> inputs_;
  OverlayArray<int32_t> offsets_;
  OverlayArray<uint32_t> overlay_term_;
  OverlayArray<uint32_t> first_word_;
  std::vector<int32_t> bump_;
  OverlayPlan plan_{};

  Placement placement_{};
  uint32_t levels_[cmac::kMaxInputs] = {};
  OverlayArray<int32_t> words_;
  OverlayArray<int32_t> recalled_;
  OverlayArray<int32_t> steps_;
  OverlayArray<int32_t> basis_;
  uint64_t output_gain_ = 0;
  uint64_t update_gain_ = 0;
  Tally tally_;
};

}  // namespace cmacsim::core
