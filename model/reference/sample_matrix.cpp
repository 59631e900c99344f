#include "reference/sample_matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace cmacsim::reference {
namespace {

using Sparse = Eigen::SparseMatrix<double, Eigen::RowMajor>;

}  // namespace

// Only the words that some sample addresses get a column.
struct SampleMatrix::Assembled {
  Sparse matrix;
  std::vector<int32_t> word_of_column;
};

void SampleMatrix::add_row(const Features& features) {
  overlays_ = features.overlays();
  const std::vector<double>& shares = features.output_shares();
  const std::vector<double>& updates = features.update_shares();
  words_.insert(words_.end(), features.words(), features.words() + overlays_);
  shares_.insert(shares_.end(), shares.begin(), shares.end());
  update_scales_.push_back(std::accumulate(updates.begin(), updates.end(), 0.0) / overlays_);
}

// A `diagonal` other than 0 adds a row for each column, with that entry alone.
SampleMatrix::Assembled SampleMatrix::assemble(double diagonal) const {
  Assembled assembled;
  std::vector<int> column_of_word(*std::max_element(words_.begin(), words_.end()) + 1, -1);
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(words_.size());
  for (size_t i = 0; i < words_.size(); ++i) {
    int& column = column_of_word[words_[i]];
    if (column < 0) {
      column = assembled.word_of_column.size();
      assembled.word_of_column.push_back(words_[i]);
    }
    entries.emplace_back(i / overlays_, column, shares_[i]);
  }
  const int columns = assembled.word_of_column.size();
  int rows = update_scales_.size();
  for (int column = 0; diagonal != 0 && column < columns; ++column) {
    entries.emplace_back(rows++, column, diagonal);
  }
  assembled.matrix.resize(rows, columns);
  assembled.matrix.setFromTriplets(entries.begin(), entries.end());
  return assembled;
}

// Power iteration. No entry is negative, so a start of all ones cannot miss the largest eigenvalue.
double SampleMatrix::batch_rate_limit() const {
  constexpr int kMostIterations = 2000;
  constexpr double kTolerance = 1e-7;
  const Sparse matrix = assemble(0).matrix;
  const Eigen::Map<const Eigen::VectorXd> scales(update_scales_.data(), matrix.rows());
  Eigen::VectorXd direction = Eigen::VectorXd::Ones(matrix.cols()).normalized();
  double largest = 0;
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    const Eigen::VectorXd outputs = scales.cwiseProduct(matrix * direction);
    direction = matrix.transpose() * outputs;
    const double before = std::exchange(largest, direction.norm());
    direction /= largest;
    if (largest - before < kTolerance * largest) break;
  }
  return 2 * overlays_ / largest;
}

// Started from zero and not preconditioned, conjugate gradients stay in the span of the samples,
// and so reach the solution of least norm.
bool SampleMatrix::solve(const std::vector<double>& targets, double ridge,
                         std::vector<double>& weights) const {
  constexpr double kTolerance = 1e-10;
  constexpr double kMostMultiplications = 1e10;
  const auto [matrix, word_of_column] = assemble(std::sqrt(ridge * overlays_));
  Eigen::LeastSquaresConjugateGradient<Sparse, Eigen::IdentityPreconditioner> solver(matrix);
  solver.setTolerance(kTolerance);
  solver.setMaxIterations(std::min(kMostMultiplications / (2 * matrix.nonZeros()), 1e5));
  const size_t rows = update_scales_.size();
  const size_t outputs = targets.size() / rows;
  bool converged = true;
  for (size_t output = 0; output < outputs; ++output) {
    Eigen::VectorXd right = Eigen::VectorXd::Zero(matrix.rows());
    for (size_t row = 0; row < rows; ++row) right[row] = targets[row * outputs + output];
    const Eigen::VectorXd solution = solver.solve(right);
    converged = converged && solver.info() == Eigen::Success;
    double* memory = &weights[output * (weights.size() / outputs)];
    for (size_t i = 0; i < word_of_column.size(); ++i) memory[word_of_column[i]] = solution[i];
  }
  return converged;
}

void solve_positive_definite(std::vector<double>& matrix, std::vector<double>& right, size_t rows) {
  // Read by columns, the lower triangle is the upper one.
  Eigen::Map<Eigen::MatrixXd> square(matrix.data(), rows, rows);
  Eigen::Map<Eigen::MatrixXd> by_output(right.data(), right.size() / rows, rows);
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>, Eigen::Upper> factors(square);
  for (Eigen::Index output = 0; output < by_output.rows(); ++output) {
    const Eigen::VectorXd targets = by_output.row(output);
    const Eigen::VectorXd solution = factors.solve(targets);
    by_output.row(output) = solution;
  }
}

}  // namespace cmacsim::reference
