#include "core/kernels.hpp"

#include <cstring>

#include "core/arithmetic.hpp"
#include "core/instruction_sets.hpp"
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

bool encode(const Lines& lines, const double* HWY_RESTRICT values, uint16_t* HWY_RESTRICT codes) {
  uint16_t least = 1;
  for (size_t n = 0; n < Lines::kCount; ++n) {
    const double step = lines[n].step(values[n]);
    codes[n] = cmac::Line::code(lines[n].holds(step) ? step : -1);
    least = std::min(least, codes[n]);
  }
  return least != 0;
}

// Fills `basis` with each overlay's product of bumps, and `shares`, unless null. Returns the gain.
// With basis values b, the output is overlays * Σ(b w) / Σb. An overlay's share of an update is
// b Σb / Σb², which moves the output as far as the binary basis would.
HWY_NOINLINE uint64_t shape(const Cells& cells, const int32_t* limits, const uint16_t* bumps,
                            uint32_t* HWY_RESTRICT basis, uint32_t* HWY_RESTRICT shares) {
  const size_t inputs = cells.inputs;
  const size_t padded = cells.padded;
  const uint16_t* rows[cmac::kMaxInputs];
  for (size_t i = 0; i < inputs; ++i) rows[i] = bumps + (i * cells.width + limits[i]) * padded;
  // Products of more than 32 bits are worked in halves, which keeps every lane in use.
  const auto low_half = hn::Set(kUnsigned, 0xFFFF);
  auto sums = hn::Zero(kUnsigned), low_squares = sums, high_squares = sums;
  for (size_t k = 0; k < padded; k += kLanes) {
    const auto bump = [&](size_t i) HWY_ATTR {
      return hn::PromoteTo(kUnsigned, hn::Load(hn::Rebind<uint16_t, Unsigned>(), rows[i] + k));
    };
    const auto times = [](auto a, auto b)
                           HWY_ATTR { return hn::ShiftRight<kBumpBits>(hn::Mul(a, b)); };
    const auto pair = [&](size_t i) HWY_ATTR {
      return i + 1 < inputs ? times(bump(i), bump(i + 1)) : bump(i);
    };
    // Products are truncated, so their order is that of the RTL's tree.
    const auto four = [&](size_t i) HWY_ATTR {
      return i + 2 < inputs ? times(pair(i), pair(i + 2)) : pair(i);
    };
    const auto eight = [&](size_t i) HWY_ATTR {
      return i + 4 < inputs ? times(four(i), four(i + 4)) : four(i);
    };
    static_assert(cmac::kMaxInputs == 16);
    const auto product = inputs > 8 ? times(eight(0), eight(8)) : eight(0);
    const auto value = hn::IfThenElseZero(
        hn::FirstN(kUnsigned, cells.overlays - std::min<size_t>(k, cells.overlays)),
        hn::Max(product, hn::Set(kUnsigned, 1)));
    hn::Store(value, kUnsigned, basis + k);
    const auto square = hn::Mul(value, value);
    sums = hn::Add(sums, value);
    low_squares = hn::Add(low_squares, hn::And(square, low_half));
    high_squares = hn::Add(high_squares, hn::ShiftRight<16>(square));
  }
  const auto total = [](auto lanes) HWY_ATTR {
    return uint64_t{hn::GetLane(hn::SumOfLanes(kUnsigned, lanes))};
  };
  const uint64_t sum = total(sums);
  if (shares != nullptr) {
    const uint32_t gain =
        (sum << kReciprocalBits) / ((total(high_squares) << 16) + total(low_squares));
    for (size_t k = 0; k < (padded & -kOverlayPadding); ++k) {
      const uint32_t upper = (gain >> 16) * basis[k] + ((gain & 0xFFFF) * basis[k] >> 16);
      shares[k] = upper >> (kReciprocalBits - kShareBits - 16);
    }
  }
  return (uint64_t{cells.overlays} << kReciprocalBits) / sum;
}

// Over all overlays an input falls in one of two neighbouring cells: in the second where the
// overlay's offset is above the input's limit. The linear part of a hash is therefore a base, plus
// each input's step in those overlays.
// With kInputs known the loops over inputs unroll, and the offsets stay in registers. 0 is any
// number.
template <cmac::Hash kHash, uint32_t kInputs, size_t kSamples>
uint32_t locate(const Addressing& blocks, const uint16_t* codes, bool for_learning,
                int32_t* HWY_RESTRICT located, size_t located_size) {
  const Cells& cells = blocks.address_generator.cells();
  const HashTerms& terms = blocks.hash_unit.terms();
  const size_t inputs = kInputs != 0 ? kInputs : cells.inputs;
  const size_t padded = cells.padded;
  HWY_ALIGN uint32_t steps[kSamples * cmac::kMaxInputs];  // first the levels, and then the cells
  HWY_ALIGN int32_t limits[kSamples * cmac::kMaxInputs];
  uint32_t bases[kSamples];
  uint32_t clamps = 0;
  if (kSamples != 1) blocks.quantiser.find_levels(codes, kSamples * inputs, steps, clamps);
#pragma GCC unroll 8
  for (size_t at = 0; at < kSamples * inputs; ++at) {
    const uint32_t level =
        kSamples == 1 ? blocks.quantiser.level(at, codes[at], clamps) : steps[at];
    steps[at] = blocks.address_generator.split(level, limits[at]);
  }
#pragma GCC unroll 1
  for (size_t n = 0; n < kSamples; ++n) {
    bases[n] = blocks.hash_unit.add_terms<kHash>(inputs, &steps[n * inputs]);
    asm("" ::: "memory");  // vectors would only slow these look-ups
  }

  const auto size = hn::Set(kUnsigned, terms.size);
  const auto in_size = hn::Set(kUnsigned, terms.size - 1);
  const auto word_shift = hn::Set(kUnsigned, terms.word_shift);
  for (size_t k = 0, overlays = cells.overlays; k < overlays; k += kLanes) {
    const auto overlay_term = hn::Load(kUnsigned, &terms.overlay_term[k]);
    const auto first_word = hn::Load(kUnsigned, &terms.first_word[k]);
    hn::Vec<Signed> offsets[cmac::kMaxInputs];
    for (size_t i = 0; i < inputs; ++i)
      offsets[i] = hn::Load(kSigned, &cells.offsets[i * padded + k]);
    for (size_t n = 0; n < kSamples; ++n) {
      auto h = combine<kHash>(hn::Set(kUnsigned, bases[n]), overlay_term, size);
      for (size_t i = 0; i < inputs; ++i) {
        const auto in_next_cell = hn::Gt(offsets[i], hn::Set(kSigned, limits[n * inputs + i]));
        h = hn::IfThenElse(hn::RebindMask(kUnsigned, in_next_cell),
                           combine<kHash>(h, hn::Set(kUnsigned, steps[n * inputs + i]), size), h);
      }
      if (kHash == cmac::Hash::kMixed) h = hn::And(mix(h), in_size);
      hn::Store(hn::BitCast(kSigned, hn::Add(hn::Shl(h, word_shift), first_word)), kSigned,
                located + n * located_size + k);
    }
  }
  for (size_t n = 0; !blocks.bumps.empty() && n < kSamples; ++n) {
    auto* basis = reinterpret_cast<uint32_t*>(located + n * located_size + padded);
    const uint64_t gain = shape(cells, &limits[n * inputs], blocks.bumps.data(), basis,
                                for_learning ? basis + padded : nullptr);
    std::memcpy(basis + 2 * padded, &gain, sizeof gain);
  }
  return clamps;
}

template <cmac::Hash kHash, uint32_t... kInputs>
Kernels kernels_for(uint32_t inputs) {
  constexpr Kernels kByInputs[] = {
      {encode, locate<kHash, kInputs, 1>, locate<kHash, kInputs, kFewSamples>}...};
  return kByInputs[inputs < std::size(kByInputs) ? inputs : 0];
}

Kernels kernels(cmac::Hash hash, uint32_t inputs) {
  if (hash == cmac::Hash::kMixed)
    return kernels_for<cmac::Hash::kMixed, 0, 1, 2, 3, 4, 5, 6, 7, 8>(inputs);
  return hash == cmac::Hash::kPolynomial ? kernels_for<cmac::Hash::kPolynomial, 0, 1, 2>(inputs)
                                         : kernels_for<cmac::Hash::kRemainder, 0, 1, 2>(inputs);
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
