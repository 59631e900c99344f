#include "core/network.hpp"

#include "core/hash_ring.hpp"

namespace cmacsim::core {
namespace {

// The RTL's search, which also fixes what thresholds out of order do.
uint32_t thresholds_reached(const std::vector<uint16_t>& thresholds, uint32_t value) {
  const uint32_t count = thresholds.size();
  uint32_t level = 0;
  for (uint32_t bit = 1U << (31 - __builtin_clz(count)); bit != 0; bit >>= 1) {
    const uint32_t candidate = level | bit;
    const uint32_t reached =
        (candidate <= count) & (thresholds[std::min(candidate, count) - 1] <= value);
    level |= bit & -reached;
  }
  return level;
}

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
      geometry_(geometry),
      partitioned_(descriptor.layout == Layout::kPartitioned),
      outputs_(descriptor.registers.output_count),
      width_(descriptor.registers.width),
      width_reciprocal_((uint64_t{1} << 32) / width_ + 1) {
  const cmac::NetworkRegisters& registers = descriptor.registers;
  const uint32_t overlays = registers.overlay_count;
  const uint32_t padded = (overlays + kOverlayPadding - 1) / kOverlayPadding * kOverlayPadding;
  const auto hash = static_cast<cmac::Hash>(registers.hash);
  const bool shared = !partitioned_;
  const HashRing ring(registers);
  tune(registers);

  offsets_.resize(size_t{registers.input_count} * padded);
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    const cmac::InputRegisters& each = registers.input[i];
    Input& input = inputs_.emplace_back(Input{static_cast<int32_t>(each.origin),
                                              each.wrap_cells != 0 ? 0xFFFF : -1,
                                              each.shift,
                                              each.top,
                                              descriptor.thresholds[i],
                                              {}});
    for (uint32_t cell = 0; cell <= top_level(each) / width_; ++cell) {
      const uint32_t term = ring.times(each.stride, cell);
      const uint32_t next = cell + 1 == each.wrap_cells ? 0 : cell + 1;
      input.cells.push_back({term, ring.difference(ring.times(each.stride, next), term)});
    }
    std::copy_n(descriptor.offsets[i].begin(), overlays, &offsets_[size_t{i} * padded]);
  }

  overlay_term_.resize(padded);
  first_word_.resize(padded);
  const uint32_t lanes = shared ? 1 : geometry.lanes;
  for (uint32_t k = 0; k < overlays; ++k) {
    overlay_term_[k] = hash == cmac::Hash::kMixed ? k ^ registers.seed : shared ? k : 0;
    first_word_[k] =
        shared ? registers.base : (registers.base + k / lanes * registers.size) * lanes + k % lanes;
  }

  if (registers.shaped) {
    // Indexed by phase + offset, which runs on into the next cell.
    bump_.assign(descriptor.bump.begin(), descriptor.bump.begin() + width_);
    bump_.insert(bump_.end(), descriptor.bump.begin(), descriptor.bump.end());
  }
  for (auto* scratch : {&words_, &recalled_, &steps_, &basis_}) scratch->resize(padded);
  plan_ = {registers.input_count, overlays,           padded,          hash,
           registers.size,        cmac::clog2(lanes), offsets_.data(), overlay_term_.data(),
           first_word_.data()};
}

void Network::tune(const cmac::NetworkRegisters& registers) {
  rate_ = Factor(registers.rate);
  smoothing_gain_ = Factor(registers.smoothing_gain);
  smoothing_decay_ = Factor(registers.smoothing_decay);
}

inline uint32_t Network::quantise(const Input& input, uint16_t code) {
  const int32_t shifted = ((code - input.origin) & input.difference_mask) >> input.shift;
  uint32_t value = shifted;
  if (value > input.top) {
    ++tally_.clamped_inputs;
    value = shifted < 0 ? 0 : input.top;
  }
  return input.thresholds.empty() ? value : thresholds_reached(input.thresholds, value);
}

[[gnu::always_inline]] inline const int32_t* Network::find_words(const uint16_t* codes) {
  uint32_t xor_of_terms = 0;
  uint32_t sum_of_terms = 0;
  const uint32_t inputs = plan_.inputs;
  const uint32_t width = width_;
  for (uint32_t i = 0; i < inputs; ++i) {
    const uint32_t level = quantise(inputs_[i], codes[i]);
    const uint32_t cell = level * width_reciprocal_ >> 32;
    const CellTerms terms = inputs_[i].cells[cell];
    levels_[i] = level;
    placement_.limit[i] = static_cast<int32_t>((cell + 1) * width - 1 - level);
    placement_.step[i] = terms.step;
    xor_of_terms ^= terms.term;
    sum_of_terms += terms.term;
  }
  placement_.base = plan_.hash == cmac::Hash::kRemainder ? sum_of_terms % plan_.size : xor_of_terms;
  kernels_.locate(plan_, placement_, words_.data());
  return words_.data();
}

const int32_t* Network::locate(const uint16_t* codes) { return find_words(codes); }

uint32_t Network::position(uint32_t input, uint32_t overlay) const {
  return (levels_[input] + offsets_[size_t{input} * plan_.padded + overlay]) % width_;
}

// With basis values b, the output is overlays * Σ(b w) / Σb. An overlay's share of an update is
// b Σb / Σb², which moves the output as far as the binary basis would.
void Network::shape() {
  kernels_.shape(plan_, placement_, bump_.data(), width_, basis_.data());
  uint64_t sum = 0;
  uint64_t squares = 0;
  for (uint32_t k = 0; k < plan_.overlays; ++k) {
    sum += basis_[k];
    squares += basis_[k] * basis_[k];
  }
  output_gain_ = (uint64_t{plan_.overlays} << kReciprocalBits) / sum;
  update_gain_ = (sum << kReciprocalBits) / squares;
}

int32_t Network::shaped_sum() const {
  int64_t sum = 0;
  for (uint32_t k = 0; k < plan_.overlays; ++k) sum += int64_t{basis_[k]} * recalled_[k];
  return static_cast<int32_t>(round_shift(__int128_t{sum} * output_gain_, kReciprocalBits));
}

// Learning in general: each overlay has a step of its own, and two may address one weight.
void Network::move_recalled(int32_t step, const int32_t* target, int32_t* memory) {
  const uint32_t bits = geometry_.weight_bits;
  const uint32_t overlays = plan_.overlays;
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
  for_each_weight(memory, words, plan_.overlays,
                  [&](int32_t& weight) { spread |= (weight += step) + half; });
  if (spread >> bits == 0) return;
  for (uint32_t k = 0; k < plan_.overlays; ++k) {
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
      for_each_weight(memory, words, plan_.overlays, [&](int32_t weight) { sum += weight; });
    } else {
      kernels_.gather(memory, words, plan_.overlays, recalled_.data());
      sum = shaped_sum();
    }
    results[output] = sum;
    if (kind != cmac::Kind::kRecall) learn(kind, operands[output], sum, memory);
  }
}

}  // namespace cmacsim::core
