// One network's bit-true recall and training, on weights that the caller owns.
#pragma once

#include <cstdint>
#include <vector>

#include "core/address_generator.hpp"
#include "core/arithmetic.hpp"
#include "core/hash_unit.hpp"
#include "core/quantiser.hpp"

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

  uint32_t inputs() const { return address_generator_.cells().inputs; }
  uint32_t outputs() const { return outputs_; }
  uint32_t overlays() const { return address_generator_.cells().overlays; }

  // Finds the weight that each overlay addresses, and returns words().
  const int32_t* locate(const uint16_t* codes);

  // Of the last sample: each overlay's index into memory, an input's level, and where in its cell
  // that level lies in an overlay.
  const int32_t* words() const { return located_.data(); }
  uint32_t level(uint32_t input) const { return address_generator_.level(input); }
  uint32_t position(uint32_t input, uint32_t overlay) const {
    return address_generator_.position(input, overlay);
  }

  // Runs one command. `operands` are targets or errors, and `results` the outputs before learning.
  // A weight that two overlays address counts twice in the sum, and takes the later one's update.
  void execute(cmac::Kind kind, const uint16_t* codes, const int32_t* operands, int32_t* results,
               int32_t* memory);

  // The two halves of execute(), for a caller that has many samples, or uses them many times.
  // `located` has located_size() values for each sample, is aligned as an OverlayArray, and starts
  // as zeros.
  size_t located_size() const { return bump_.empty() ? padded() : 3 * padded() + kOverlayPadding; }
  void locate_all(const uint16_t* codes, size_t samples, bool for_learning, int32_t* located);
  void execute_located(cmac::Kind kind, const int32_t* located, const int32_t* operands,
                       int32_t* results, int32_t* memory);
  // Codes are by [sample][input], and results by [sample][output].
  void recall_all(const uint16_t* codes, size_t samples, int32_t* results, int32_t* memory);

  // Takes the rate and smoothing, which may change between commands.
  void tune(const cmac::NetworkRegisters& registers);

  Tally& tally() { return tally_; }
  const Tally& tally() const { return tally_; }

 private:
  // A located sample has each overlay's word. With a basis, its basis value and its share of an
  // update follow, and then the gain of the output.
  uint32_t padded() const { return address_generator_.cells().padded; }
  void find_words(const uint16_t* codes, int32_t* words);
  void locate_one(const uint16_t* codes, bool for_learning, int32_t* located);
  void run(cmac::Kind kind, const int32_t* located, const int32_t* operands, int32_t* results,
           int32_t* memory);
  int32_t shaped_sum(const int32_t* located, const int32_t* memory);
  void learn(cmac::Kind kind, const int32_t* located, int32_t operand, int32_t sum,
             int32_t* memory);
  void move_in_place(const int32_t* words, int32_t step, int32_t* memory);
  // `target` is null unless weights are smoothed towards it.
  void move_recalled(const int32_t* located, int32_t step, const int32_t* target, int32_t* memory);

  Kernels kernels_;
  Quantiser quantiser_;
  AddressGenerator address_generator_;
  HashUnit hash_unit_;
  Geometry geometry_;
  bool partitioned_;
  uint32_t outputs_;
  Factor rate_{0};
  Factor smoothing_gain_{0};
  Factor smoothing_decay_{0};
  std::vector<int32_t> bump_;

  OverlayArray<int32_t> located_;  // the last sample, or the last few of a batch
  OverlayArray<int32_t> recalled_;
  OverlayArray<int32_t> steps_;
  Tally tally_;
};

}  // namespace cmacsim::core
