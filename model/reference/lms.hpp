// Double-precision LMS on the addresses of the bit-true core.
#pragma once

#include <cstdint>
#include <vector>

#include "core/network.hpp"

namespace cmacsim::reference {

class Lms {
 public:
  // Rate and smoothing are the descriptor's, so they are rounded as the accelerator's are.
  Lms(const core::Descriptor& descriptor, core::Basis basis, double momentum = 0);

  void recall(const uint16_t* codes, double* results);
  // `results` are the outputs before learning. As in the core, a weight that two overlays address
  // counts twice in the sum, and takes the later one's update.
  void train(const uint16_t* codes, const double* targets, double* results);

  // In the order of core::Cmac::weights().
  std::vector<double>& weights();

 private:
  void address(const uint16_t* codes);
  void shape();
  double gather(uint32_t output);
  void catch_up(size_t word);

  core::Network network_;
  size_t words_per_output_;
  double rate_;
  double smoothing_;
  double momentum_;
  std::vector<double> bump_;  // by position in the cell; empty for the binary basis
  std::vector<double> weights_;

  // Momentum moves every weight at every step. The moves of a weight that is not addressed form a
  // geometric series, which is summed when the weight is next needed.
  uint64_t step_ = 0;
  std::vector<double> last_move_;
  std::vector<uint64_t> moved_to_step_;

  // By overlay, for the last sample.
  std::vector<double> output_share_;
  std::vector<double> update_share_;
  std::vector<double> recalled_;
  std::vector<double> moves_;
};

}  // namespace cmacsim::reference
