// A bit-true CMAC with weights of its own: the accelerator's results without its timing.
#pragma once

#include <cstdint>
#include <vector>

#include "core/network.hpp"

namespace cmacsim::core {

class Cmac {
 public:
  Cmac(Descriptor descriptor, uint32_t weight_bits);

  void recall(const uint16_t* codes, int32_t* results) {
    network_.execute(cmac::Kind::kRecall, codes, nullptr, results, weights_.data());
  }
  void train(const uint16_t* codes, const int32_t* targets, int32_t* results) {
    network_.execute(cmac::Kind::kTrain, codes, targets, results, weights_.data());
  }
  void update(const uint16_t* codes, const int32_t* errors, int32_t* results) {
    network_.execute(cmac::Kind::kUpdate, codes, errors, results, weights_.data());
  }

  // The same as one call for each sample, but faster. The arrays are by [sample].
  void recall_all(const uint16_t* codes, size_t samples, int32_t* results) {
    network_.execute_all(cmac::Kind::kRecall, codes, nullptr, samples, results, weights_.data());
  }
  void train_all(const uint16_t* codes, const int32_t* targets, size_t samples, int32_t* results) {
    network_.execute_all(cmac::Kind::kTrain, codes, targets, samples, results, weights_.data());
  }

  // In the order that the driver loads and reads them: by output, overlay (if partitioned),
  // address.
  std::vector<int32_t>& weights() { return weights_; }
  const std::vector<int32_t>& weights() const { return weights_; }
  Network& network() { return network_; }

 private:
  std::vector<int32_t> weights_;
  Network network_;
};

// The addressing of a network on its own: indices run from 0 to usable_words().
Network standalone_network(Descriptor descriptor, uint32_t weight_bits);

}  // namespace cmacsim::core
