// A CMAC that recalls with the processor alone, bit for bit as the accelerator does. It is the
// baseline of the speed-up, so whatever can be worked out beforehand is in its tables.
#pragma once

#include <stdint.h>

#include "cmac_registers.hpp"

namespace cmac {

// Over all overlays, a level lies in one of two neighbouring cells.
struct LevelTerms {
  uint32_t term;   // of the hash, for the lower cell
  uint32_t step;   // from that to the upper cell's
  uint32_t limit;  // the largest offset that leaves the level in the lower cell
};

struct SoftwareNetwork {
  const NetworkRegisters* registers;
  bool shared;
  const LevelTerms* levels[kMaxInputs];
  const uint16_t* thresholds[kMaxInputs];
  const uint8_t* offsets;  // [overlay][input]
  const uint16_t* bump;
  const int32_t* weights;  // as Driver::load_weights() takes them
};

class SoftwareCmac {
 public:
  explicit SoftwareCmac(const SoftwareNetwork& network)
      : network_(network), registers_(*network.registers), recall_(choose()) {}

  void recall(const uint16_t* codes, int32_t* outputs) const { recall_(*this, codes, outputs); }

 private:
  using Recall = void (*)(const SoftwareCmac&, const uint16_t*, int32_t*);
  static constexpr uint32_t kAnyInputs = 0;
  static constexpr uint32_t kBumpBits = 15;
  static constexpr uint32_t kGainBits = 31;

  // With the count of inputs fixed, each input's step and limit stay in registers.
  template <Hash kHash, uint32_t kInputs = 8>
  Recall choose_for_inputs() const {
    if constexpr (kInputs == kAnyInputs) {
      return choose_for_sum<kHash, kAnyInputs>();
    } else {
      return registers_.input_count == kInputs ? choose_for_sum<kHash, kInputs>()
                                               : choose_for_inputs<kHash, kInputs - 1>();
    }
  }

  template <Hash kHash, uint32_t kInputs>
  Recall choose_for_sum() const {
    return registers_.output_count == 1 && !registers_.shaped ? recall_one_sum<kHash, kInputs>
                                                              : recall_any<kHash, kInputs>;
  }

  Recall choose() const {
    switch (static_cast<Hash>(registers_.hash)) {
      case Hash::kMixed:
        return choose_for_inputs<Hash::kMixed>();
      case Hash::kPolynomial:
        return choose_for_inputs<Hash::kPolynomial>();
      default:
        return choose_for_inputs<Hash::kRemainder>();
    }
  }

  [[gnu::always_inline]] const LevelTerms& quantise(uint32_t i, uint16_t code) const {
    const InputRegisters& input = registers_.input[i];
    auto difference = static_cast<int32_t>(code - input.origin);
    if (difference < 0) difference = input.wrap_cells != 0 ? difference & 0xFFFF : 0;
    uint32_t level = static_cast<uint32_t>(difference) >> input.shift;
    if (level > input.top) level = input.top;
    if (input.threshold_count != 0)
      level = search(network_.thresholds[i], input.threshold_count, level);
    return network_.levels[i][level];
  }

  static uint32_t search(const uint16_t* thresholds, uint32_t count, uint32_t value) {
    uint32_t reached = 0;
    while (count != 0) {
      const uint32_t half = count / 2;
      const bool beyond = thresholds[reached + half] <= value;
      reached += beyond ? half + 1 : 0;
      count = beyond ? count - half - 1 : half;
    }
    return reached;
  }

  template <Hash kHash>
  [[gnu::always_inline]] static uint32_t combine(uint32_t a, uint32_t b, uint32_t size) {
    if (kHash != Hash::kRemainder) return a ^ b;
    return a + b >= size ? a + b - size : a + b;
  }

  // Calls visit(overlay, weight's address) for each overlay, and leaves the inputs' limits.
  template <Hash kHash, uint32_t kInputs, class Visit>
  [[gnu::always_inline]] void locate(const uint16_t* codes, uint32_t* limits, Visit visit) const {
    const uint32_t inputs = kInputs != kAnyInputs ? kInputs : registers_.input_count;
    const uint32_t size = registers_.size;
    uint32_t steps[kMaxInputs];
    uint32_t base = kHash == Hash::kMixed ? registers_.seed : 0;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < inputs; ++i) {
      const LevelTerms& level = quantise(i, codes[i]);
      base = combine<kHash>(base, level.term, size);
      steps[i] = level.step;
      limits[i] = level.limit;
    }
    const uint32_t region_words = network_.shared ? 0 : size;
    const uint32_t overlay_mask = kHash == Hash::kMixed || network_.shared ? UINT32_MAX : 0;
    const uint32_t overlays = registers_.overlay_count;
    const uint8_t* offsets = network_.offsets;
    const int32_t* region = network_.weights;
#pragma GCC unroll 4
    for (uint32_t k = 0; k != overlays; ++k, offsets += inputs, region += region_words) {
      uint32_t hash = combine<kHash>(base, k & overlay_mask, size);
#pragma GCC unroll 8
      for (uint32_t i = 0; i < inputs; ++i) {
        if (offsets[i] > limits[i]) hash = combine<kHash>(hash, steps[i], size);
      }
      if (kHash == Hash::kMixed) {
        hash += hash << 7;
        hash ^= hash >> 15;
        hash += hash << 11;
        hash = (hash ^ hash >> 13) & (size - 1);
      }
      visit(k, region + hash);
    }
  }

  template <Hash kHash, uint32_t kInputs>
  static void recall_one_sum(const SoftwareCmac& cmac, const uint16_t* codes, int32_t* outputs) {
    uint32_t limits[kMaxInputs];
    int32_t sum = 0;
    cmac.locate<kHash, kInputs>(codes, limits,
                                [&](uint32_t, const int32_t* weight) { sum += *weight; });
    *outputs = sum;
  }

  template <Hash kHash, uint32_t kInputs>
  static void recall_any(const SoftwareCmac& cmac, const uint16_t* codes, int32_t* outputs) {
    uint32_t limits[kMaxInputs];
    const int32_t* weights[kMaxOverlays];
    cmac.locate<kHash, kInputs>(codes, limits,
                                [&](uint32_t k, const int32_t* weight) { weights[k] = weight; });
    cmac.registers_.shaped ? cmac.sum_shaped(weights, limits, outputs) : cmac.sum(weights, outputs);
  }

  uint32_t words_per_output() const {
    return registers_.size * (network_.shared ? 1 : registers_.overlay_count);
  }

  [[gnu::noinline]] void sum(const int32_t* const* weights, int32_t* outputs) const {
    for (uint32_t output = 0; output < registers_.output_count; ++output) {
      const uint32_t first = output * words_per_output();
      int32_t total = 0;
#pragma GCC unroll 4
      for (uint32_t k = 0; k < registers_.overlay_count; ++k) total += weights[k][first];
      outputs[output] = total;
    }
  }

  // Products are truncated, so their order is that of the accelerator's tree.
  int32_t basis(uint32_t overlay, const uint32_t* limits) const {
    const uint32_t inputs = registers_.input_count;
    uint32_t factors[kMaxInputs];
    factors[0] = 0;
    for (uint32_t i = 0; i < inputs; ++i) {
      const uint32_t offset = network_.offsets[overlay * inputs + i];
      factors[i] =
          network_.bump[offset - limits[i] - 1 + (offset > limits[i] ? 0 : registers_.width)];
    }
    for (uint32_t span = 1; span < inputs; span *= 2) {
      for (uint32_t i = 0; i + span < inputs; i += 2 * span) {
        factors[i] = factors[i] * factors[i + span] >> kBumpBits;
      }
    }
    return factors[0] != 0 ? static_cast<int32_t>(factors[0]) : 1;
  }

  [[gnu::noinline]] void sum_shaped(const int32_t* const* weights, const uint32_t* limits,
                                    int32_t* outputs) const {
    const uint32_t overlays = registers_.overlay_count;
    int32_t bases[kMaxOverlays];
    uint32_t total_basis = 0;
    for (uint32_t k = 0; k < overlays; ++k) total_basis += bases[k] = basis(k, limits);
    const auto gain = static_cast<int64_t>((uint64_t{overlays} << kGainBits) / total_basis);
    for (uint32_t output = 0; output < registers_.output_count; ++output) {
      const uint32_t first = output * words_per_output();
      int64_t total = 0;
      for (uint32_t k = 0; k < overlays; ++k) total += int64_t{bases[k]} * weights[k][first];
      outputs[output] = static_cast<int32_t>(((total * gain >> (kGainBits - 1)) + 1) >> 1);
    }
  }

  const SoftwareNetwork& network_;
  const NetworkRegisters& registers_;
  Recall recall_;
};

}  // namespace cmac
