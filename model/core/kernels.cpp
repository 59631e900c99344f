#include "core/kernels.hpp"

#include "core/arithmetic.hpp"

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

template <cmac::Hash kHash>
HWY_INLINE void locate_with(const OverlayPlan& plan, const Placement& at,
                            int32_t* HWY_RESTRICT words) {
  const auto size = hn::Set(kUnsigned, plan.size);
  const auto base = hn::Set(kUnsigned, at.base);
  for (uint32_t k = 0; k < plan.overlays; k += kLanes) {
    auto h = combine<kHash>(base, hn::LoadU(kUnsigned, plan.overlay_term + k), size);
    const int32_t* offsets = plan.offsets + k;
    for (uint32_t i = 0; i < plan.inputs; ++i, offsets += plan.padded) {
      const auto in_next_cell = hn::Gt(hn::LoadU(kSigned, offsets), hn::Set(kSigned, at.limit[i]));
      const auto step = hn::IfThenElseZero(hn::RebindMask(kUnsigned, in_next_cell),
                                           hn::Set(kUnsigned, at.step[i]));
      h = combine<kHash>(h, step, size);
    }
    if (kHash == cmac::Hash::kMixed) h = hn::And(mix(h), hn::Set(kUnsigned, plan.size - 1));
    const auto word = hn::Add(hn::ShiftLeftSame(h, static_cast<int>(plan.word_shift)),
                              hn::LoadU(kUnsigned, plan.first_word + k));
    hn::StoreU(hn::BitCast(kSigned, word), kSigned, words + k);
  }
}

void locate(const OverlayPlan& plan, const Placement& at, int32_t* words) {
  switch (plan.hash) {
    case cmac::Hash::kMixed:
      return locate_with<cmac::Hash::kMixed>(plan, at, words);
    case cmac::Hash::kPolynomial:
      return locate_with<cmac::Hash::kPolynomial>(plan, at, words);
    case cmac::Hash::kRemainder:
      return locate_with<cmac::Hash::kRemainder>(plan, at, words);
  }
}

int32_t gather(const int32_t* memory, const int32_t* words, uint32_t overlays, int32_t* recalled) {
  auto sum = hn::Zero(kSigned);
  for (uint32_t k = 0; k < overlays; k += kLanes) {
    const auto weights = hn::GatherIndex(kSigned, memory, hn::LoadU(kSigned, words + k));
    hn::StoreU(weights, kSigned, recalled + k);
    sum = hn::Add(sum, hn::IfThenElseZero(hn::FirstN(kSigned, overlays - k), weights));
  }
  return hn::GetLane(hn::SumOfLanes(kSigned, sum));
}

uint32_t scatter(int32_t* memory, const int32_t* words, uint32_t overlays, const int32_t* recalled,
                 const int32_t* steps, int32_t step, uint32_t weight_bits) {
  const auto lowest = hn::Set(kSigned, -(1 << (weight_bits - 1)));
  const auto highest = hn::Set(kSigned, (1 << (weight_bits - 1)) - 1);
  uint32_t saturated = 0;
  for (uint32_t k = 0; k < overlays; k += kLanes) {
    const auto moved = hn::Add(hn::LoadU(kSigned, recalled + k),
                               steps ? hn::LoadU(kSigned, steps + k) : hn::Set(kSigned, step));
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

void shape(const OverlayPlan& plan, const Placement& at, const int32_t* bump, uint32_t width,
           int32_t* basis) {
  for (uint32_t k = 0; k < plan.overlays; k += kLanes) {
    hn::Vec<Signed> factors[cmac::kMaxInputs];
    factors[0] = hn::Zero(kSigned);
    for (uint32_t i = 0; i < plan.inputs; ++i) {
      const int32_t* from_phase = bump + (width - 1 - at.limit[i]);
      factors[i] = hn::GatherIndex(kSigned, from_phase,
                                   hn::LoadU(kSigned, plan.offsets + i * plan.padded + k));
    }
    // Products are truncated, so their order is that of the RTL's tree.
    for (uint32_t span = 1; span < plan.inputs; span *= 2) {
      for (uint32_t i = 0; i + span < plan.inputs; i += 2 * span) {
        factors[i] = hn::ShiftRight<kBumpBits>(hn::Mul(factors[i], factors[i + span]));
      }
    }
    hn::StoreU(hn::Max(factors[0], hn::Set(kSigned, 1)), kSigned, basis + k);
  }
}

Kernels kernels() { return {locate, gather, scatter, shape}; }

}  // namespace cmacsim::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cmacsim::core {

HWY_EXPORT(kernels);
Kernels best_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace cmacsim::core
#endif
