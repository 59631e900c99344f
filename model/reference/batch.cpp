#include "reference/batch.hpp"

namespace cmacsim::reference {

Batch::Batch(Features features, double momentum)
    : Method(std::move(features)),
      rate_(core::effective_rate(features_.descriptor())),
      momentum_(momentum),
      moves_(weights_.size()) {}

void Batch::train(Point point, const double* targets, double* results) {
  recall(point, results);
  const int32_t* words = features_.words();
  for (uint32_t output = 0; output < features_.outputs(); ++output) {
    const double step = rate_ * (targets[output] - results[output]) / features_.overlays();
    for (uint32_t k = 0; k < features_.overlays(); ++k) {
      moves_[output * words_per_output_ + words[k]] += step * features_.update_shares()[k];
    }
  }
}

void Batch::end_epoch() {
  for (size_t i = 0; i < weights_.size(); ++i) {
    weights_[i] += moves_[i];
    moves_[i] *= momentum_;
  }
}

}  // namespace cmacsim::reference
