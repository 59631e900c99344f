#include "reference/lms.hpp"

#include <cmath>
#include <utility>

namespace cmacsim::reference {

Lms::Lms(Features features, double momentum)
    : Method(std::move(features)),
      rate_(core::effective_rate(features_.descriptor())),
      smoothing_(core::effective_smoothing(features_.descriptor())),
      momentum_(momentum),
      last_move_(momentum != 0 ? weights_.size() : 0),
      moved_to_step_(momentum != 0 ? words_per_output_ : 0),
      recalled_(features_.overlays()),
      moves_(features_.overlays()) {}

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

void Lms::address(Point point) {
  features_.locate(point);
  const int32_t* words = features_.words();
  for (uint32_t k = 0; momentum_ != 0 && k < features_.overlays(); ++k) catch_up(words[k]);
}

double Lms::gather(uint32_t output) {
  const double* memory = &weights_[output * words_per_output_];
  const int32_t* words = features_.words();
  double sum = 0;
  for (uint32_t k = 0; k < features_.overlays(); ++k) {
    recalled_[k] = memory[words[k]];
    sum += features_.output_shares()[k] * recalled_[k];
  }
  return sum;
}

void Lms::recall(Point point, double* results) {
  address(point);
  for (uint32_t output = 0; output < features_.outputs(); ++output)
    results[output] = gather(output);
}

void Lms::train(Point point, const double* targets, double* results) {
  address(point);
  const int32_t* words = features_.words();
  const uint32_t overlays = features_.overlays();
  for (uint32_t output = 0; output < features_.outputs(); ++output) {
    results[output] = gather(output);
    const size_t first = output * words_per_output_;
    const double step = rate_ * (targets[output] - results[output]) / overlays;
    const double even_part = targets[output] / overlays;
    for (uint32_t k = 0; k < overlays; ++k) {
      moves_[k] = step * features_.update_shares()[k] + smoothing_ * (even_part - recalled_[k]);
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
