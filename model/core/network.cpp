#include "core/network.hpp"

namespace cmacsim::core {
namespace {

// Calls visit on each addressed weight. Plain loads beat the gather instructions here, and
// fetching a block of indices first keeps them from waiting behind the visitor's stores.
template <class Visit>
inline void for_each_weight(int32_t* memory, const int32_t* words, size_t overlays, Visit visit) {
  constexpr size_t kBlock = 8;
  for (; overlays >= kBlock; overlays -= kBlock, words += kBlock) {
    size_t block[kBlock];
#pragma GCC unroll 8
    for (size_t k = 0; k < kBlock; ++k) block[k] = static_cast<uint32_t>(words[k]);
#pragma GCC unroll 8
    for (size_t k = 0; k < kBlock; ++k) visit(memory[block[k]]);
  }
  for (size_t k = 0; k < overlays; ++k) visit(memory[words[k]]);
}

}  // namespace

Network::Network(const Descriptor& descriptor, const Geometry& geometry)
    : kernels_(best_kernels(static_cast<cmac::Hash>(descriptor.registers.hash),
                            descriptor.registers.input_count)),
      quantiser_(descriptor),
      address_generator_(descriptor),
      hash_unit_(descriptor, geometry.lanes, kernels_.locate),
      geometry_(geometry),
      partitioned_(descriptor.layout == Layout::kPartitioned),
      outputs_(descriptor.registers.output_count) {
  tune(descriptor.registers);
  if (descriptor.registers.shaped) {
    // Indexed by phase + offset, which runs on into the next cell.
    bump_.assign(descriptor.bump.begin(), descriptor.bump.begin() + descriptor.registers.width);
    bump_.insert(bump_.end(), descriptor.bump.begin(), descriptor.bump.end());
  }
  for (auto* each : {&words_, &recalled_, &steps_, &basis_}) each->resize(pad_overlays(overlays()));
}

void Network::tune(const cmac::NetworkRegisters& registers) {
  rate_ = Factor(registers.rate);
  smoothing_gain_ = Factor(registers.smoothing_gain);
  smoothing_decay_ = Factor(registers.smoothing_decay);
}

[[gnu::always_inline]] inline const int32_t* Network::find_words(const uint16_t* codes) {
  const auto cell_of = [ this, codes ](uint32_t i) __attribute__((always_inline)) {
    return address_generator_.split(i, quantiser_.level(i, codes[i], tally_.clamped_inputs));
  };
  hash_unit_.locate(address_generator_.cells(), cell_of, words_.data());
  return words_.data();
}

const int32_t* Network::locate(const uint16_t* codes) { return find_words(codes); }

// With basis values b, the output is overlays * Σ(b w) / Σb. An overlay's share of an update is
// b Σb / Σb², which moves the output as far as the binary basis would.
void Network::shape() {
  kernels_.shape(address_generator_.cells(), bump_.data(), basis_.data());
  uint64_t sum = 0;
  uint64_t squares = 0;
  for (uint32_t k = 0; k < overlays(); ++k) {
    sum += basis_[k];
    squares += basis_[k] * basis_[k];
  }
  output_gain_ = (uint64_t{overlays()} << kReciprocalBits) / sum;
  update_gain_ = (sum << kReciprocalBits) / squares;
}

int32_t Network::shaped_sum() const {
  int64_t sum = 0;
  for (uint32_t k = 0; k < overlays(); ++k) sum += int64_t{basis_[k]} * recalled_[k];
  return static_cast<int32_t>(round_shift(__int128_t{sum} * output_gain_, kReciprocalBits));
}

// Learning in general: each overlay has a step of its own, and two may address one weight.
void Network::move_recalled(int32_t step, const int32_t* target, int32_t* memory) {
  const uint32_t bits = geometry_.weight_bits;
  const uint32_t overlays = this->overlays();
  int32_t* steps = steps_.data();
  if (bump_.empty()) kernels_.gather(memory, words_.data(), overlays, recalled_.data());
  if (!bump_.empty()) {
    for (uint32_t k = 0; k < overlays; ++k) {
      const int64_t share = update_gain_ * basis_[k] >> (kReciprocalBits - kShareBits);
      steps[k] = static_cast<int32_t>(round_shift(step * share, kShareBits));
    }
  } else if (target != nullptr) {
    std::fill_n(steps, overlays, step);
  }
  if (target != nullptr) {
    const int32_t gain = smoothing_gain_.scale(*target, bits);
    const Factor decay = smoothing_decay_;
    for (uint32_t k = 0; k < overlays; ++k) steps[k] += gain - decay.scale(recalled_[k], bits);
  }
  const bool uniform = bump_.empty() && target == nullptr;
  tally_.saturated_weights += kernels_.scatter(memory, words_.data(), overlays, recalled_.data(),
                                               uniform ? nullptr : steps, step, bits);
}

// The usual case: distinct weights all take the same step, and hardly ever saturate.
inline void Network::move_in_place(int32_t step, int32_t* memory) {
  const int32_t* words = words_.data();
  const uint32_t bits = geometry_.weight_bits;
  const uint32_t half = 1U << (bits - 1);
  uint32_t spread = 0;
  for_each_weight(memory, words, overlays(),
                  [&](int32_t& weight) { spread |= (weight += step) + half; });
  if (spread >> bits == 0) return;
  for (uint32_t k = 0; k < overlays(); ++k) {
    int32_t& weight = memory[words[k]];
    tally_.saturated_weights += saturate(weight, bits) != weight;
    weight = saturate(weight, bits);
  }
}

inline void Network::learn(cmac::Kind kind, int32_t operand, int32_t sum, int32_t* memory) {
  const bool has_target = kind == cmac::Kind::kTrain;
  operand = saturate(operand, geometry_.sum_bits);
  const int32_t error = has_target ? saturate(int64_t{operand} - sum, 32) : operand;
  const int32_t step = rate_.scale(error, geometry_.weight_bits);
  const bool smooths = has_target && (smoothing_gain_.mantissa() | smoothing_decay_.mantissa());
  if (partitioned_ && bump_.empty() && !smooths) return move_in_place(step, memory);
  move_recalled(step, smooths ? &operand : nullptr, memory);
}

void Network::execute(cmac::Kind kind, const uint16_t* codes, const int32_t* operands,
                      int32_t* results, int32_t* memory) {
  const int32_t* words = find_words(codes);
  if (!bump_.empty()) shape();
  for (uint32_t output = 0; output < outputs_; ++output, memory += geometry_.words_per_output) {
    int32_t sum = 0;
    if (bump_.empty()) {
      for_each_weight(memory, words, overlays(), [&](int32_t weight) { sum += weight; });
    } else {
      kernels_.gather(memory, words, overlays(), recalled_.data());
      sum = shaped_sum();
    }
    results[output] = sum;
    if (kind != cmac::Kind::kRecall) learn(kind, operands[output], sum, memory);
  }
}

}  // namespace cmacsim::core
