#include "core/kernels.hpp"

// Each instruction set costs compile time, and these add nothing to their neighbours here.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cmacsim::core::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Unsigned = hn::CappedTag<uint32_t, kOverlayPadding>;
using Signed = hn::CappedTag<int32_t, kOverlayPadding>;
constexpr Unsigned kUnsigned;
constexpr Signed kSigned;
constexpr uint32_t kLanes = hn::MaxLanes(kSigned);

HWY_INLINE hn::Vec<Unsigned> mix(hn::Vec<Unsigned> h) {
  h = hn::Add(h, hn::ShiftLeft<7>(h));
  h = hn::Xor(h, hn::ShiftRight<15>(h));
  h = hn::Add(h, hn::ShiftLeft<11>(h));
  return hn::Xor(h, hn::ShiftRight<13>(h));
}

template <cmac::Hash kHash>
HWY_INLINE hn::Vec<Unsigned> combine(hn::Vec<Unsigned> a, hn::Vec<Unsigned> b,
                                     hn::Vec<Unsigned> size) {
  if (kHash != cmac::Hash::kRemainder) return hn::Xor(a, b);
  const auto sum = hn::Add(a, b);
  return hn::Min(sum, hn::Sub(sum, size));
}

// With kInputs known the inner loop unrolls, and its broadcasts leave the outer one. 0 is any
// number.
template <cmac::Hash kHash, uint32_t kInputs>
void locate(const Cells& cells, const HashTerms& terms, int32_t* HWY_RESTRICT words) {
  const uint32_t inputs = kInputs != 0 ? kInputs : cells.inputs;
  const size_t padded = cells.padded;
  const auto size = hn::Set(kUnsigned, terms.size);
  const auto base = hn::Set(kUnsigned, terms.base);
  for (size_t k = 0; k < cells.overlays; k += kLanes) {
    auto h = combine<kHash>(base, hn::Load(kUnsigned, &terms.overlay_term[k]), size);
#pragma GCC unroll 8
    for (uint32_t i = 0; i < inputs; ++i) {
      const auto offsets = hn::Load(kSigned, &cells.offsets[i * padded + k]);
      const auto in_next_cell = hn::Gt(offsets, hn::Set(kSigned, cells.limit[i]));
      h = hn::IfThenElse(hn::RebindMask(kUnsigned, in_next_cell),
                         combine<kHash>(h, hn::Set(kUnsigned, terms.step[i]), size), h);
    }
    if (kHash == cmac::Hash::kMixed) h = hn::And(mix(h), hn::Set(kUnsigned, terms.size - 1));
    const auto word = hn::Add(hn::ShiftLeftSame(h, static_cast<int>(terms.word_shift)),
                              hn::Load(kUnsigned, &terms.first_word[k]));
    hn::Store(hn::BitCast(kSigned, word), kSigned, words + k);
  }
}

template <cmac::Hash kHash>
Kernels::Locate locate_for(uint32_t inputs) {
  constexpr Kernels::Locate kByInputs[] = {locate<kHash, 0>, locate<kHash, 1>, locate<kHash, 2>,
                                           locate<kHash, 3>, locate<kHash, 4>, locate<kHash, 5>,
                                           locate<kHash, 6>, locate<kHash, 7>, locate<kHash, 8>};
  return kByInputs[inputs < std::size(kByInputs) ? inputs : 0];
}

void gather(const int32_t* memory, const int32_t* words, uint32_t overlays, int32_t* recalled) {
  for (uint32_t k = 0; k < overlays; k += kLanes) {
    hn::Store(hn::GatherIndex(kSigned, memory, hn::Load(kSigned, words + k)), kSigned,
              recalled + k);
  }
}

uint32_t scatter(int32_t* memory, const int32_t* words, uint32_t overlays, const int32_t* recalled,
                 const int32_t* steps, int32_t step, uint32_t weight_bits) {
  const auto lowest = hn::Set(kSigned, -(1 << (weight_bits - 1)));
  const auto highest = hn::Set(kSigned, (1 << (weight_bits - 1)) - 1);
  uint32_t saturated = 0;
  for (uint32_t k = 0; k < overlays; k += kLanes) {
    const auto moved = hn::Add(hn::Load(kSigned, recalled + k),
                               steps ? hn::Load(kSigned, steps + k) : hn::Set(kSigned, step));
    const auto kept = hn::Min(hn::Max(moved, lowest), highest);
    const auto used = hn::FirstN(kSigned, overlays - k);
    saturated += hn::CountTrue(kSigned, hn::And(used, hn::Ne(kept, moved)));
    HWY_ALIGN int32_t values[kLanes];
    hn::Store(kept, kSigned, values);
    // In overlay order, so that the last of two writes to one weight stands.
    const uint32_t count = HWY_MIN(kLanes, overlays - k);
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < count; ++lane) memory[words[k + lane]] = values[lane];
  }
  return saturated;
}

// With basis values b, the output is overlays * Σ(b w) / Σb. An overlay's share of an update is
// b Σb / Σb², which moves the output as far as the binary basis would.
uint64_t shape(const Cells& cells, const int32_t* bump, int32_t* HWY_RESTRICT basis,
               int32_t* HWY_RESTRICT shares) {
  for (uint32_t k = 0; k < cells.overlays; k += kLanes) {
    hn::Vec<Signed> factors[cmac::kMaxInputs];
    factors[0] = hn::Zero(kSigned);
    for (uint32_t i = 0; i < cells.inputs; ++i) {
      const int32_t* from_phase = bump + (cells.width - 1 - cells.limit[i]);
      factors[i] = hn::GatherIndex(kSigned, from_phase,
                                   hn::Load(kSigned, &cells.offsets[i * cells.padded + k]));
    }
    // Products are truncated, so their order is that of the RTL's tree.
    for (uint32_t span = 1; span < cells.inputs; span *= 2) {
      for (uint32_t i = 0; i + span < cells.inputs; i += 2 * span) {
        factors[i] = hn::ShiftRight<kBumpBits>(hn::Mul(factors[i], factors[i + span]));
      }
    }
    hn::Store(hn::IfThenElseZero(hn::FirstN(kSigned, cells.overlays - k),
                                 hn::Max(factors[0], hn::Set(kSigned, 1))),
              kSigned, basis + k);
  }
  // The compiler vectorises the loops of 64-bit products, here and below.
  const uint32_t padded = cells.padded & -kOverlayPadding;
  uint64_t sum = 0;
  uint64_t squares = 0;
  for (uint32_t k = 0; k < padded; ++k) {
    sum += basis[k];
    squares += basis[k] * basis[k];
  }
  if (shares != nullptr) {
    const uint64_t update_gain = (sum << kReciprocalBits) / squares;
    for (uint32_t k = 0; k < padded; ++k)
      shares[k] = update_gain * basis[k] >> (kReciprocalBits - kShareBits);
  }
  return (uint64_t{cells.overlays} << kReciprocalBits) / sum;
}

int64_t dot(const int32_t* basis, const int32_t* recalled, uint32_t padded) {
  int64_t sum = 0;
  for (uint32_t k = 0; k < (padded & -kOverlayPadding); ++k) sum += int64_t{basis[k]} * recalled[k];
  return sum;
}

void share_out(int32_t step, const int32_t* HWY_RESTRICT shares, uint32_t padded,
               int32_t* HWY_RESTRICT steps) {
  for (uint32_t k = 0; k < (padded & -kOverlayPadding); ++k)
    steps[k] = static_cast<int32_t>(round_shift(int64_t{step} * shares[k], kShareBits));
}

void smooth(int32_t gain, Factor decay, uint32_t weight_bits, const int32_t* HWY_RESTRICT recalled,
            uint32_t padded, int32_t* HWY_RESTRICT steps) {
  for (uint32_t k = 0; k < (padded & -kOverlayPadding); ++k)
    steps[k] += gain - decay.scale(recalled[k], weight_bits);
}

Kernels kernels(cmac::Hash hash, uint32_t inputs) {
  return {hash == cmac::Hash::kMixed        ? locate_for<cmac::Hash::kMixed>(inputs)
          : hash == cmac::Hash::kPolynomial ? locate_for<cmac::Hash::kPolynomial>(inputs)
                                            : locate_for<cmac::Hash::kRemainder>(inputs),
          gather,
          scatter,
          shape,
          dot,
          share_out,
          smooth};
}

}  // namespace cmacsim::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cmacsim::core {

HWY_EXPORT(kernels);
Kernels best_kernels(cmac::Hash hash, uint32_t inputs) {
  return HWY_DYNAMIC_DISPATCH(kernels)(hash, inputs);
}

}  // namespace cmacsim::core
#endif
