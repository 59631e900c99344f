// One network's bit-true recall and training, on weights that the caller owns.
#pragma once

#include <cstdint>
#include <vector>

#include "core/datapath.hpp"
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

  uint32_t inputs() const { return addressing_.address_generator.cells().inputs; }
  uint32_t outputs() const { return datapath_.outputs; }
  uint32_t overlays() const { return addressing_.address_generator.cells().overlays; }

  // Finds the weight that each overlay addresses, and returns words().
  const int32_t* locate(const uint16_t* codes);

  // Each overlay's index into memory, for the last sample that was taken singly.
  const int32_t* words() const { return located_.data(); }
  // Of the last that locate() took: an input's level, and where in its cell that lies in an
  // overlay.
  uint32_t level(uint32_t input) const { return levels_[input]; }
  uint32_t position(uint32_t input, uint32_t overlay) const {
    return addressing_.address_generator.position(input, levels_[input], overlay);
  }

  // Runs one command. `operands` are targets or errors, and `results` the outputs before learning.
  // A weight that two overlays address counts twice in the sum, and takes the later one's update.
  void execute(cmac::Kind kind, const uint16_t* codes, const int32_t* operands, int32_t* results,
               int32_t* memory) {
    tally_.clamped_inputs +=
        kernels_.locate_one(addressing_, codes, kind != cmac::Kind::kRecall, located_.data(), 0);
    execute_located({kind, located_.data(), operands, results, 1}, memory);
  }

  // Runs one such command after another. All three arrays are by [sample].
  void execute_all(cmac::Kind kind, const uint16_t* codes, const int32_t* operands, size_t samples,
                   int32_t* results, int32_t* memory);

  // The two halves of that, for samples that are used many times. `located` has located_size()
  // values for each sample, is aligned as an OverlayArray, and starts as zeros.
  size_t located_size() const { return datapath_.located_size; }
  void locate_all(const uint16_t* codes, size_t samples, bool for_learning, int32_t* located);
  void execute_located(const Commands& commands, int32_t* memory) {
    tally_.saturated_weights +=
        run_[commands.kind != cmac::Kind::kRecall](datapath_, commands, memory);
  }

  // Takes the rate and smoothing, which may change between commands.
  void tune(const cmac::NetworkRegisters& registers);

  Tally& tally() { return tally_; }
  const Tally& tally() const { return tally_; }

 private:
  Kernels kernels_;
  Addressing addressing_;
  Datapath datapath_;
  RunCommands run_[2];             // by whether they learn
  OverlayArray<int32_t> located_;  // the last sample, or the last few of a batch
  uint32_t levels_[cmac::kMaxInputs] = {};
  Tally tally_;
};

}  // namespace cmacsim::core
