// The weights that minimise Σ error² + ridge × overlays × Σ weight². With no ridge they are
// pinv(A) × targets.
#pragma once

#include "reference/method.hpp"
#include "reference/sample_matrix.hpp"

namespace cmacsim::reference {

class LeastSquares final : public Method {
 public:
  LeastSquares(Features features, double ridge) : Method(std::move(features)), ridge_(ridge) {}

  void train(Point point, const double* targets, double* results) override;
  void end_epoch() override;
  bool converged() const override { return converged_; }

 private:
  double ridge_;
  SampleMatrix matrix_;
  std::vector<double> targets_;
  bool converged_ = true;
};

}  // namespace cmacsim::reference
