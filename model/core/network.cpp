#include "core/network.hpp"

#include <cstring>

namespace cmacsim::core {
namespace {

constexpr size_t kSamplesAtOnce = 8;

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
  located_.resize(kSamplesAtOnce * located_size());
  recalled_.resize(padded());
  steps_.resize(padded());
}

void Network::tune(const cmac::NetworkRegisters& registers) {
  rate_ = Factor(registers.rate);
  smoothing_gain_ = Factor(registers.smoothing_gain);
  smoothing_decay_ = Factor(registers.smoothing_decay);
}

[[gnu::always_inline]] inline void Network::find_words(const uint16_t* codes, int32_t* words) {
  const auto cell_of = [ this, codes ](uint32_t i) __attribute__((always_inline)) {
    return address_generator_.split(i, quantiser_.level(i, codes[i], tally_.clamped_inputs));
  };
  hash_unit_.locate(address_generator_.cells(), cell_of, words);
}

const int32_t* Network::locate(const uint16_t* codes) {
  find_words(codes, located_.data());
  return words();
}

[[gnu::always_inline]] inline void Network::locate_one(const uint16_t* codes, bool for_learning,
                                                       int32_t* located) {
  find_words(codes, located);
  if (bump_.empty()) return;
  int32_t* basis = located + padded();
  int32_t* shares = basis + padded();
  const uint64_t gain = kernels_.shape(address_generator_.cells(), bump_.data(), basis,
                                       for_learning ? shares : nullptr);
  std::memcpy(shares + padded(), &gain, sizeof gain);
}

void Network::locate_all(const uint16_t* codes, size_t samples, bool for_learning,
                         int32_t* located) {
  for (const size_t size = located_size(); samples != 0;
       --samples, codes += inputs(), located += size)
    locate_one(codes, for_learning, located);
}

int32_t Network::shaped_sum(const int32_t* located, const int32_t* memory) {
  kernels_.gather(memory, located, overlays(), recalled_.data());
  uint64_t gain = 0;
  std::memcpy(&gain, located + size_t{3} * padded(), sizeof gain);
  const int64_t sum = kernels_.dot(located + padded(), recalled_.data(), padded());
  return static_cast<int32_t>(round_shift(__int128_t{sum} * gain, kReciprocalBits));
}

// Learning in general: each overlay has a step of its own, and two may address one weight.
void Network::move_recalled(const int32_t* located, int32_t step, const int32_t* target,
                            int32_t* memory) {
  const uint32_t bits = geometry_.weight_bits;
  int32_t* steps = steps_.data();
  if (!bump_.empty()) {
    kernels_.share_out(step, located + size_t{2} * padded(), padded(), steps);
  } else {
    kernels_.gather(memory, located, overlays(), recalled_.data());
    if (target != nullptr) std::fill_n(steps, padded(), step);
  }
  if (target != nullptr)
    kernels_.smooth(smoothing_gain_.scale(*target, bits), smoothing_decay_, bits, recalled_.data(),
                    padded(), steps);
  const bool uniform = bump_.empty() && target == nullptr;
  tally_.saturated_weights += kernels_.scatter(memory, located, overlays(), recalled_.data(),
                                               uniform ? nullptr : steps, step, bits);
}

// The usual case: distinct weights all take the same step, and hardly ever saturate.
inline void Network::move_in_place(const int32_t* words, int32_t step, int32_t* memory) {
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

inline void Network::learn(cmac::Kind kind, const int32_t* located, int32_t operand, int32_t sum,
                           int32_t* memory) {
  const bool has_target = kind == cmac::Kind::kTrain;
  operand = saturate(operand, geometry_.sum_bits);
  const int32_t error = has_target ? saturate(int64_t{operand} - sum, 32) : operand;
  const int32_t step = rate_.scale(error, geometry_.weight_bits);
  const bool smooths = has_target && (smoothing_gain_.mantissa() | smoothing_decay_.mantissa());
  if (partitioned_ && bump_.empty() && !smooths) return move_in_place(located, step, memory);
  move_recalled(located, step, smooths ? &operand : nullptr, memory);
}

[[gnu::always_inline]] inline void Network::run(cmac::Kind kind, const int32_t* located,
                                                const int32_t* operands, int32_t* results,
                                                int32_t* memory) {
  for (uint32_t output = 0; output < outputs_; ++output, memory += geometry_.words_per_output) {
    int32_t sum = 0;
    if (bump_.empty()) {
      for_each_weight(memory, located, overlays(), [&](int32_t weight) { sum += weight; });
    } else {
      sum = shaped_sum(located, memory);
    }
    results[output] = sum;
    if (kind != cmac::Kind::kRecall) learn(kind, located, operands[output], sum, memory);
  }
}

void Network::execute(cmac::Kind kind, const uint16_t* codes, const int32_t* operands,
                      int32_t* results, int32_t* memory) {
  locate_one(codes, kind != cmac::Kind::kRecall, located_.data());
  run(kind, located_.data(), operands, results, memory);
}

void Network::execute_located(cmac::Kind kind, const int32_t* located, const int32_t* operands,
                              int32_t* results, int32_t* memory) {
  run(kind, located, operands, results, memory);
}

// Words that have only just been stored are slow to read back one by one, so a few samples are
// located first.
void Network::recall_all(const uint16_t* codes, size_t samples, int32_t* results, int32_t* memory) {
  const size_t size = located_size();
  for (size_t first = 0; first < samples; first += kSamplesAtOnce) {
    const size_t count = std::min(kSamplesAtOnce, samples - first);
    locate_all(codes + first * inputs(), count, false, located_.data());
    for (size_t n = 0; n < count; ++n, results += outputs_)
      run(cmac::Kind::kRecall, &located_[n * size], nullptr, results, memory);
  }
}

}  // namespace cmacsim::core
