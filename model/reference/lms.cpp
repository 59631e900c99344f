#include "reference/lms.hpp"

#include <cmath>

#include "core/cmac.hpp"
#include "core/tables.hpp"

namespace cmacsim::reference {
namespace {

constexpr uint32_t kUnusedWeightBits = 16;  // the core only finds addresses here

}  // namespace

Lms::Lms(const core::Descriptor& descriptor, core::Basis basis, double momentum)
    : network_(core::standalone_network(descriptor, kUnusedWeightBits)),
      words_per_output_(descriptor.usable_words()),
      rate_(core::effective_rate(descriptor)),
      smoothing_(core::effective_smoothing(descriptor)),
      momentum_(momentum),
      weights_(words_per_output_ * network_.outputs()),
      last_move_(momentum != 0 ? weights_.size() : 0),
      moved_to_step_(momentum != 0 ? words_per_output_ : 0),
      output_share_(network_.overlays(), 1.0),
      update_share_(network_.overlays(), 1.0),
      recalled_(network_.overlays()),
      moves_(network_.overlays()) {
  const uint32_t width = descriptor.registers.width;
  for (uint32_t position = 0; basis != core::Basis::kBinary && position < width; ++position) {
    bump_.push_back(core::bump(basis, (position + 0.5) / width));
  }
}

void Lms::catch_up(size_t word) {
  const uint64_t steps = step_ - moved_to_step_[word];
  if (steps == 0) return;
  const double decay = std::pow(momentum_, steps);
  for (size_t i = word; i < weights_.size(); i += words_per_output_) {
    weights_[i] += last_move_[i] * momentum_ * (1 - decay) / (1 - momentum_);
    last_move_[i] *= decay;
  }
  moved_to_step_[word] = step_;
}

// Normalised as in core::Network::shape(), so that the rate keeps its meaning.
void Lms::shape() {
  const uint32_t overlays = network_.overlays();
  double sum = 0;
  double squares = 0;
  for (uint32_t k = 0; k < overlays; ++k) {
    double basis = 1;
    for (uint32_t i = 0; i < network_.inputs(); ++i) basis *= bump_[network_.position(i, k)];
    output_share_[k] = basis;
    sum += basis;
    squares += basis * basis;
  }
  for (uint32_t k = 0; k < overlays; ++k) {
    update_share_[k] = output_share_[k] * (sum / squares);
    output_share_[k] *= overlays / sum;
  }
}

void Lms::address(const uint16_t* codes) {
  const int32_t* words = network_.locate(codes);
  if (!bump_.empty()) shape();
  for (uint32_t k = 0; momentum_ != 0 && k < network_.overlays(); ++k) catch_up(words[k]);
}

double Lms::gather(uint32_t output) {
  const double* memory = &weights_[output * words_per_output_];
  const int32_t* words = network_.words();
  double sum = 0;
  for (uint32_t k = 0; k < network_.overlays(); ++k) {
    recalled_[k] = memory[words[k]];
    sum += output_share_[k] * recalled_[k];
  }
  return sum;
}

void Lms::recall(const uint16_t* codes, double* results) {
  address(codes);
  for (uint32_t output = 0; output < network_.outputs(); ++output) results[output] = gather(output);
}

void Lms::train(const uint16_t* codes, const double* targets, double* results) {
  address(codes);
  const int32_t* words = network_.words();
  const uint32_t overlays = network_.overlays();
  for (uint32_t output = 0; output < network_.outputs(); ++output) {
    results[output] = gather(output);
    const size_t first = output * words_per_output_;
    const double step = rate_ * (targets[output] - results[output]) / overlays;
    const double even_part = targets[output] / overlays;
    for (uint32_t k = 0; k < overlays; ++k) {
      moves_[k] = step * update_share_[k] + smoothing_ * (even_part - recalled_[k]);
    }
    if (momentum_ != 0) {
      for (uint32_t k = 0; k < overlays; ++k) moves_[k] += momentum_ * last_move_[first + words[k]];
      for (uint32_t k = 0; k < overlays; ++k) last_move_[first + words[k]] = moves_[k];
    }
    for (uint32_t k = 0; k < overlays; ++k) weights_[first + words[k]] = recalled_[k] + moves_[k];
  }
  ++step_;
  for (uint32_t k = 0; momentum_ != 0 && k < overlays; ++k) moved_to_step_[words[k]] = step_;
}

std::vector<double>& Lms::weights() {
  for (size_t word = 0; word < moved_to_step_.size(); ++word) catch_up(word);
  return weights_;
}

}  // namespace cmacsim::reference
