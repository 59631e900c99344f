// From a sample's cells to the weight that each overlay addresses.
#pragma once

#include "core/descriptor.hpp"
#include "core/hash_ring.hpp"
#include "core/kernels.hpp"

namespace cmacsim::core {

class HashUnit {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.hash_stages; }

  // Addresses become indices into a memory that is arranged for `lanes`, as Geometry describes.
  HashUnit(const Descriptor& descriptor, uint32_t lanes, Kernels::Locate kernel)
      : hash_(static_cast<cmac::Hash>(descriptor.registers.hash)), kernel_(kernel) {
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
    const bool shared = descriptor.layout == Layout::kShared;
    const OverlayArray<uint32_t> zeros(pad_overlays(registers.overlay_count));
    terms_ = {registers.size, shared ? 0 : cmac::clog2(lanes), zeros, zeros};
    for (uint32_t k = 0; k < registers.overlay_count; ++k) {
      terms_.overlay_term[k] = hash_ == cmac::Hash::kMixed ? k ^ registers.seed : shared ? k : 0;
      terms_.first_word[k] =
          shared ? registers.base
                 : (registers.base + k / lanes * registers.size) * lanes + k % lanes;
    }
  }

  // cell_of(i) brings input i through the blocks before this one, which fill in `cells`.
  template <class CellOf>
  [[gnu::always_inline]] void locate(const Cells& cells, CellOf cell_of, int32_t* words) {
    uint32_t xor_of_terms = 0;
    uint32_t sum_of_terms = 0;
    for (uint32_t i = 0, inputs = cells.inputs; i < inputs; ++i) {
      const CellTerms& terms = by_cell_[i][cell_of(i)];
      xor_of_terms ^= terms.term;
      sum_of_terms += terms.term;
      terms_.step[i] = terms.step;
    }
    terms_.base = hash_ == cmac::Hash::kRemainder ? sum_of_terms % terms_.size : xor_of_terms;
    kernel_(cells, terms_, words);
  }

 private:
  struct CellTerms {
    uint32_t term;
    uint32_t step;  // to the next cell's term
  };

  cmac::Hash hash_;
  Kernels::Locate kernel_;
  std::vector<CellTerms> by_cell_[cmac::kMaxInputs];
  HashTerms terms_{};
};

}  // namespace cmacsim::core
