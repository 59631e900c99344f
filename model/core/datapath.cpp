#include "core/datapath.hpp"

#include <cstring>

#include "core/instruction_sets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/datapath.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cmacsim::core::HWY_NAMESPACE {

// Plain loads into short vectors beat the gather instructions. The compiler vectorises the loops
// over whole arrays.
using Four = int32_t __attribute__((vector_size(16), may_alias));

// Of the addressed weights.
struct Summary {
  HWY_INLINE void add(Four weights) {
    sums += weights;
    least = weights < least ? weights : least;
    most = weights > most ? weights : most;
  }
  HWY_INLINE int32_t sum() const {
    const Four pairs = sums + __builtin_shufflevector(sums, sums, 2, 3, 0, 1);
    return pairs[0] + pairs[1];
  }
  HWY_INLINE bool may_saturate(int32_t step, int32_t top) const {
    using Two = int64_t __attribute__((vector_size(16)));
    const auto beyond = reinterpret_cast<Two>((most + step > top) | (least + step < ~top));
    return (beyond[0] | beyond[1]) != 0;
  }

  Four sums{};
  Four least{};
  Four most{};
};

template <bool kKeeps>
HWY_INLINE Summary recall(const int32_t* memory, const uint32_t* words, size_t overlays,
                          int32_t* recalled) {
  Summary summary;
  const auto take = [&](size_t k, Four used) __attribute__((always_inline)) {
    const Four weights = used & Four{memory[words[k]], memory[words[k + 1]], memory[words[k + 2]],
                                     memory[words[k + 3]]};
    if (kKeeps) *reinterpret_cast<Four*>(recalled + k) = weights;
    summary.add(weights);
  };
  size_t k = 0;
  for (; k + 8 <= overlays; k += 8) take(k, ~Four{}), take(k + 4, ~Four{});
  for (; k < overlays; k += 4) take(k, Four{0, 1, 2, 3} < static_cast<int32_t>(overlays - k));
  return summary;
}

template <class Visit>
HWY_INLINE void for_each_overlay(size_t overlays, Visit visit) {
  size_t k = 0;
  for (; k + 8 <= overlays; k += 8) {
#pragma GCC unroll 8
    for (size_t lane = 0; lane < 8; ++lane) visit(k + lane);
  }
#pragma GCC unroll 1
  for (; k < overlays; ++k) visit(k);
}

int32_t shaped_sum(const Datapath& path, const int32_t* located) {
  const size_t padded = path.padded & -kOverlayPadding;
  int64_t sum = 0;
  for (size_t k = 0; k < padded; ++k) sum += int64_t{located[padded + k]} * path.recalled[k];
  uint64_t gain = 0;
  std::memcpy(&gain, located + 3 * padded, sizeof gain);
  return static_cast<int32_t>(round_shift(__int128_t{sum} * gain, kReciprocalBits));
}

// Learning in general: each overlay has a step of its own, and two may address one weight.
// `target` is null unless weights are smoothed towards it.
HWY_NOINLINE uint32_t move_recalled(Datapath& path, const int32_t* HWY_RESTRICT located,
                                    int32_t step, const int32_t* target, int32_t* memory) {
  const size_t padded = path.padded & -kOverlayPadding;
  const uint32_t bits = path.weight_bits;
  const int32_t* HWY_RESTRICT recalled = path.recalled.data();
  int32_t* HWY_RESTRICT moved = path.steps.data();
  if (path.shaped) {
    for (size_t k = 0; k < padded; ++k) {
      moved[k] =
          static_cast<int32_t>(round_shift(int64_t{step} * located[2 * padded + k], kShareBits));
    }
  } else {
    for (size_t k = 0; k < padded; ++k) moved[k] = step;
  }
  if (target != nullptr) {
    const int32_t gain = path.smoothing_gain.scale(*target, bits);
    const Factor decay = path.smoothing_decay;
    for (size_t k = 0; k < padded; ++k) moved[k] += gain - decay.scale(recalled[k], bits);
  }
  const int32_t top = (1 << (bits - 1)) - 1;
  const uint32_t overlays = path.overlays;
  uint32_t saturated = 0;
  for (uint32_t k = 0; k < padded; ++k) {
    const int32_t free = recalled[k] + moved[k];
    moved[k] = std::min(std::max(free, ~top), top);
    saturated += (moved[k] != free) & (k < overlays);
  }
  // In overlay order, so that the last of two writes to one weight stands.
  for_each_overlay(overlays,
                   [&](size_t k) { memory[static_cast<uint32_t>(located[k])] = moved[k]; });
  return saturated;
}

template <bool kLearns, bool kShaped>
uint64_t run_commands(Datapath& path, const Commands& commands, int32_t* first_memory) {
  const auto [kind, all_located, operands, results, count, order] = commands;
  const size_t overlays = path.overlays;
  const size_t outputs = path.outputs;
  const size_t size = path.located_size;
  const uint32_t bits = path.weight_bits;
  const uint32_t sum_bits = path.sum_bits;
  const Factor rate = path.rate;
  int32_t* recalled = path.recalled.data();
  const bool has_target = kind == cmac::Kind::kTrain;
  const bool smooths =
      has_target && (path.smoothing_gain.mantissa() | path.smoothing_decay.mantissa()) != 0;
  const bool steps_are_alike = !kShaped && !smooths && path.partitioned;
  uint64_t saturated = 0;
  // Outputs share no weights, so each can take all the samples in turn.
  for (size_t output = 0; output < outputs; ++output) {
    int32_t* memory = first_memory + output * path.words_per_output;
    for (size_t at = 0; at < count; ++at) {
      const size_t n = order != nullptr ? order[at] : at;
      for (size_t k = 0; order != nullptr && at + 2 < count && k < size; k += kOverlayPadding)
        __builtin_prefetch(all_located + order[at + 2] * size + k);
      const int32_t* located = all_located + n * size;
      const auto* words = reinterpret_cast<const uint32_t*>(located);
      const Summary summary = recall<(kLearns || kShaped)>(memory, words, overlays, recalled);
      const int32_t sum = kShaped ? shaped_sum(path, located) : summary.sum();
      results[n * outputs + output] = sum;
      if (!kLearns) continue;

      const int32_t operand = saturate(operands[n * outputs + output], sum_bits);
      const int32_t error = has_target ? saturate(int64_t{operand} - sum, 32) : operand;
      const int32_t step = rate.scale(error, bits);
      if (steps_are_alike && !summary.may_saturate(step, (1 << (bits - 1)) - 1)) {
        for_each_overlay(overlays, [&](size_t k) { memory[words[k]] += step; });
      } else {
        const int32_t target = operand;
        saturated += move_recalled(path, located, step, smooths ? &target : nullptr, memory);
      }
    }
  }
  return saturated;
}

RunCommands datapath(bool learns, bool shaped) {
  if (shaped) return learns ? run_commands<true, true> : run_commands<false, true>;
  return learns ? run_commands<true, false> : run_commands<false, false>;
}

}  // namespace cmacsim::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cmacsim::core {

HWY_EXPORT(datapath);
RunCommands best_datapath(bool learns, bool shaped) {
  return HWY_DYNAMIC_DISPATCH(datapath)(learns, shaped);
}

}  // namespace cmacsim::core
#endif
