// The loops over overlays, vectorised for the processor that runs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "cmac_registers.hpp"
#include "core/arithmetic.hpp"

namespace cmacsim::core {

// Arrays over overlays are padded to a multiple of the widest vector.
constexpr uint32_t kOverlayPadding = 16;
constexpr uint32_t pad_overlays(uint32_t count) {
  return (count + kOverlayPadding - 1) & -kOverlayPadding;
}

// A vector that straddles two cache lines is slow to load, and slower to read back in parts.
template <class T>
struct VectorAligned {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{kOverlayPadding * sizeof(int32_t)};

  VectorAligned() = default;
  template <class U>
  VectorAligned(const VectorAligned<U>&) {}
  T* allocate(std::size_t count) {
    return static_cast<T*>(operator new(count * sizeof(T), kAlignment));
  }
  void deallocate(T* memory, std::size_t) { operator delete(memory, kAlignment); }
  bool operator==(const VectorAligned&) const { return true; }
  bool operator!=(const VectorAligned&) const { return false; }
};

template <class T>
using OverlayArray = std::vector<T, VectorAligned<T>>;

// Over all overlays an input falls in one of two neighbouring cells: in the second where the
// overlay's offset is above the input's `limit`.
struct Cells {
  uint32_t inputs;
  uint32_t overlays;
  uint32_t width;
  uint32_t padded = pad_overlays(overlays);
  OverlayArray<int32_t> offsets =
      OverlayArray<int32_t>(size_t{inputs} * padded);  // [input][padded]
  int32_t limit[cmac::kMaxInputs] = {};
};

// The linear part of a hash is therefore `base`, plus each input's `step` in those overlays.
struct HashTerms {
  uint32_t size;
  uint32_t word_shift;                  // from a hashed address to an index into memory
  OverlayArray<uint32_t> overlay_term;  // the overlay's digit and the seed
  OverlayArray<uint32_t> first_word;    // index of each overlay's address 0
  uint32_t base = 0;
  uint32_t step[cmac::kMaxInputs] = {};
};

struct Kernels {
  // Fills `words` with each overlay's index into memory.
  using Locate = void (*)(const Cells&, const HashTerms&, int32_t* words);
  Locate locate;
  // Copies the addressed weights to `recalled`.
  void (*gather)(const int32_t* memory, const int32_t* words, uint32_t overlays, int32_t* recalled);
  // Stores recalled + steps[k], or recalled + step if `steps` is null. Returns how many saturated.
  uint32_t (*scatter)(int32_t* memory, const int32_t* words, uint32_t overlays,
                      const int32_t* recalled, const int32_t* steps, int32_t step,
                      uint32_t weight_bits);
  // Fills `basis` with each overlay's product of bumps, and `shares`, unless null, with its share
  // of an update. Returns the gain of the output. `bump` has two cells' worth of entries.
  uint64_t (*shape)(const Cells&, const int32_t* bump, int32_t* basis, int32_t* shares);
  // These three go over whole vectors.
  int64_t (*dot)(const int32_t* basis, const int32_t* recalled, uint32_t padded);
  void (*share_out)(int32_t step, const int32_t* shares, uint32_t padded, int32_t* steps);
  // Adds `gain` to each step, less the decay of its weight.
  void (*smooth)(int32_t gain, Factor decay, uint32_t weight_bits, const int32_t* recalled,
                 uint32_t padded, int32_t* steps);
};

Kernels best_kernels(cmac::Hash hash, uint32_t inputs);

}  // namespace cmacsim::core
