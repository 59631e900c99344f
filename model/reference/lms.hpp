// Double-precision LMS on the addresses of the bit-true core.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/method.hpp"

namespace cmacsim::reference {

class Lms final : public Method {
 public:
  // Rate and smoothing are the descriptor's, so they are rounded as the accelerator's are.
  Lms(const core::Descriptor& descriptor, core::Basis basis, double momentum = 0)
      : Lms(Features(descriptor, basis), momentum) {}
  Lms(Features features, double momentum);

  void recall(Point point, double* results) override;
  // `results` are the outputs before learning. As in the core, a weight that two overlays address
  // counts twice in the sum, and takes the later one's update.
  void train(Point point, const double* targets, double* results) override;
  std::vector<double>& weights() override;

 private:
  void address(Point point);
  double gather(uint32_t output);
  void catch_up(size_t word);

  double rate_;
  double smoothing_;
  double momentum_;

  // Momentum moves every weight at every step. The moves of a weight that is not addressed form a
  // geometric series, which is summed when the weight is next needed.
  uint64_t step_ = 0;
  std::vector<double> last_move_;
  std::vector<uint64_t> moved_to_step_;

  // By overlay, for the last sample.
  std::vector<double> recalled_;
  std::vector<double> moves_;
};

}  // namespace cmacsim::reference
