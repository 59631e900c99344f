// Batch updating: every sample's step is found with the same weights, and all are then applied.
// This is Jacobi iteration where LMS is Gauss-Seidel. See SampleMatrix::batch_rate_limit().
#pragma once

#include "reference/method.hpp"

namespace cmacsim::reference {

class Batch final : public Method {
 public:
  Batch(Features features, double momentum);

  void train(Point point, const double* targets, double* results) override;
  void end_epoch() override;

 private:
  double rate_;
  double momentum_;
  std::vector<double> moves_;
};

}  // namespace cmacsim::reference
