// From values to the words that they address, vectorised for the processor that runs it.
#pragma once

#include "core/address_generator.hpp"
#include "core/hash_unit.hpp"
#include "core/quantiser.hpp"
#include "firmware/scaling.hpp"

namespace cmacsim::core {

// The lines of some consecutive values.
struct Lines {
  static constexpr size_t kCount = 32;

  void set(size_t n, const cmac::Line& line) {
    low[n] = line.low, steps_per_unit[n] = line.steps_per_unit;
    slack[n] = line.slack, end[n] = line.end;
  }
  cmac::Line operator[](size_t n) const { return {low[n], steps_per_unit[n], slack[n], end[n]}; }

  alignas(64) double low[kCount];
  double steps_per_unit[kCount];
  double slack[kCount];
  double end[kCount];
};

// Returns whether the lines held every value. The others get the code 0.
using Encode = bool (*)(const Lines&, const double* values, uint16_t* codes);

struct Addressing {
  Quantiser quantiser;
  AddressGenerator address_generator;
  HashUnit hash_unit;
  // Of a basis, by [input][the limit that AddressGenerator gives][padded overlay].
  OverlayArray<uint16_t> bumps;
};

// Fills in located samples, as Datapath describes them, which are `size` apart. Returns how many
// codes were clamped.
using Locate = uint32_t (*)(const Addressing&, const uint16_t* codes, bool for_learning,
                            int32_t* located, size_t size);

struct Kernels {
  Encode encode;
  Locate locate_one;
  Locate locate_few;  // kFewSamples
};

Kernels best_kernels(cmac::Hash hash, uint32_t inputs);

}  // namespace cmacsim::core
