// Kernel CMAC: least squares on the full cover, solved for a coefficient per sample. The kernel is
// the share of their weights that two points have in common. There is no hash and no weight memory.
#pragma once

#include "reference/method.hpp"

namespace cmacsim::reference {

class Kernel final : public Method {
 public:
  static constexpr size_t kMaxSamples = 8000;  // a matrix of 512 MB

  // `ridge` means the same as in LeastSquares.
  Kernel(Features features, double ridge) : Method(std::move(features)), ridge_(ridge) {}

  void recall(Point point, double* results) override;
  void train(Point point, const double* targets, double* results) override;
  void end_epoch() override;

 private:
  // Fills `row` with the kernel between `levels` and each of the first `count` samples.
  void kernel_row(const uint32_t* levels, size_t count, double* row) const;

  double ridge_;
  std::vector<std::vector<int32_t>> levels_{features_.inputs()};  // [input][sample]
  std::vector<double> targets_;                                   // [sample][output]
  std::vector<double> coefficients_;                              // [sample][output]
  std::vector<double> row_;
};

}  // namespace cmacsim::reference
