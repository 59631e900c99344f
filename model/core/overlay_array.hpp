// Arrays that suit vector instructions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "cmac_registers.hpp"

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

// An entry for each code of a few samples, by [sample][input].
constexpr size_t kFewSamples = 32;
template <class T>
struct alignas(64) ByCode : std::array<T, kFewSamples * cmac::kMaxInputs> {};

}  // namespace cmacsim::core
