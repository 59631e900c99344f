// From a sample's cells to the weight that each overlay addresses.
#pragma once

#include "core/descriptor.hpp"
#include "core/hash_ring.hpp"
#include "core/overlay_array.hpp"

namespace cmacsim::core {

struct HashTerms {
  uint32_t size;
  uint32_t word_shift;                  // from a hashed address to an index into memory
  OverlayArray<uint32_t> overlay_term;  // the overlay's digit and the seed
  OverlayArray<uint32_t> first_word;    // index of each overlay's address 0
};

class HashUnit {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.hash_stages; }

  // Addresses become indices into a memory that is arranged for `lanes`, as Geometry describes.
  HashUnit(const Descriptor& descriptor, uint32_t lanes) {
    const cmac::NetworkRegisters& registers = descriptor.registers;
    const HashRing ring(registers);
    for (uint32_t i = 0; i < registers.input_count; ++i) {
      const cmac::InputRegisters& input = registers.input[i];
      for (uint32_t cell = 0; cell <= top_level(input) / registers.width; ++cell) {
        const uint32_t term = ring.times(input.stride, cell);
        const uint32_t next = cell + 1 == input.wrap_cells ? 0 : cell + 1;
        by_cell_[i].push_back({term, ring.difference(ring.times(input.stride, next), term)});
      }
    }
    const bool mixes = static_cast<cmac::Hash>(registers.hash) == cmac::Hash::kMixed;
    const bool shared = descriptor.layout == Layout::kShared;
    const OverlayArray<uint32_t> zeros(pad_overlays(registers.overlay_count));
    terms_ = {registers.size, shared ? 0 : cmac::clog2(lanes), zeros, zeros};
    for (uint32_t k = 0; k < registers.overlay_count; ++k) {
      terms_.overlay_term[k] = mixes ? k ^ registers.seed : shared ? k : 0;
      terms_.first_word[k] =
          shared ? registers.base
                 : (registers.base + k / lanes * registers.size) * lanes + k % lanes;
    }
  }

  const HashTerms& terms() const { return terms_; }

  // Replaces each of a sample's cells by its step, and returns the sample's base.
  template <cmac::Hash kHash>
  [[gnu::always_inline]] uint32_t add_terms(size_t inputs, uint32_t* __restrict cells) const {
    uint32_t base = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < inputs; ++i) {
      const CellTerms& terms = by_cell_[i][cells[i]];
      base = kHash == cmac::Hash::kRemainder ? base + terms.term : base ^ terms.term;
      cells[i] = terms.step;
    }
    return kHash == cmac::Hash::kRemainder ? base % terms_.size : base;
  }

 private:
  struct CellTerms {
    uint32_t term;
    uint32_t step;  // to the next cell's term
  };

  std::vector<CellTerms> by_cell_[cmac::kMaxInputs];
  HashTerms terms_{};
};

}  // namespace cmacsim::core
