// The sparse matrix A of samples by weights, and all that is done with Eigen.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/features.hpp"

namespace cmacsim::reference {

class SampleMatrix {
 public:
  static constexpr uint64_t kMaxEntries = 20'000'000;  // samples times overlays: about 1 GB

  // Adds the point that `features` last located.
  void add_row(const Features& features);

  // Batch updating converges at rates under this: 2C / λmax(AAᵀ) for the binary basis.
  double batch_rate_limit() const;

  // Least squares for `targets` by [row][output], into `weights` by [output][word]. Of equally
  // good weights it gives the smallest. Returns whether it converged.
  bool solve(const std::vector<double>& targets, double ridge, std::vector<double>& weights) const;

 private:
  struct Assembled;
  Assembled assemble(double diagonal) const;

  uint32_t overlays_ = 0;
  std::vector<int32_t> words_;         // [row][overlay]
  std::vector<double> shares_;         // [row][overlay]
  std::vector<double> update_scales_;  // by row: its update shares over its output shares
};

// Solves matrix × x = right for x. `matrix` is positive definite, [row][column], given by its
// lower triangle and used up. `right` is [row][output], and becomes x.
void solve_positive_definite(std::vector<double>& matrix, std::vector<double>& right, size_t rows);

}  // namespace cmacsim::reference
