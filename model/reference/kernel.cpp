#include "reference/kernel.hpp"

#include <algorithm>
#include <cstdlib>

#include "reference/sample_matrix.hpp"

namespace cmacsim::reference {

void Kernel::kernel_row(const uint32_t* levels, size_t count, double* row) const {
  const cmac::NetworkRegisters& registers = features_.descriptor().registers;
  const auto width = static_cast<int32_t>(registers.width);
  const double per_level = 1.0 / width;
  std::fill_n(row, count, 1.0);
  for (uint32_t i = 0; i < features_.inputs(); ++i) {
    const auto circle = static_cast<int32_t>(registers.input[i].wrap_cells * width);
    const int32_t way_round = circle != 0 ? circle : INT32_MAX;
    for (size_t sample = 0; sample < count; ++sample) {
      const int32_t apart = std::abs(levels_[i][sample] - static_cast<int32_t>(levels[i]));
      const int32_t shared = std::max(0, width - apart) + std::max(0, width - (way_round - apart));
      row[sample] *= shared * per_level;
    }
  }
}

void Kernel::recall(Point point, double* results) {
  features_.locate(point);
  uint32_t levels[cmac::kMaxInputs] = {};
  for (uint32_t i = 0; i < features_.inputs(); ++i) levels[i] = features_.level(i);
  kernel_row(levels, row_.size(), row_.data());
  const uint32_t outputs = features_.outputs();
  for (uint32_t output = 0; output < outputs; ++output) {
    double sum = 0;
    for (size_t i = 0; i < row_.size(); ++i) sum += row_[i] * coefficients_[i * outputs + output];
    results[output] = sum;
  }
}

void Kernel::train(Point point, const double* targets, double* results) {
  recall(point, results);
  for (uint32_t i = 0; i < features_.inputs(); ++i) levels_[i].push_back(features_.level(i));
  targets_.insert(targets_.end(), targets, targets + features_.outputs());
}

void Kernel::end_epoch() {
  constexpr double kLeastRidge = 1e-9;  // two samples on the same levels make the matrix singular
  const size_t samples = levels_[0].size();
  std::vector<double> matrix(samples * samples);
  for (size_t sample = 0; sample < samples; ++sample) {
    uint32_t levels[cmac::kMaxInputs] = {};
    for (uint32_t i = 0; i < features_.inputs(); ++i) levels[i] = levels_[i][sample];
    kernel_row(levels, sample + 1, &matrix[sample * samples]);
    matrix[sample * samples + sample] += std::max(ridge_, kLeastRidge);
  }
  coefficients_ = targets_;
  solve_positive_definite(matrix, coefficients_, samples);
  row_.resize(samples);
}

}  // namespace cmacsim::reference
