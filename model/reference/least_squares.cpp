#include "reference/least_squares.hpp"

namespace cmacsim::reference {

void LeastSquares::train(Point point, const double* targets, double* results) {
  recall(point, results);
  matrix_.add_row(features_);
  targets_.insert(targets_.end(), targets, targets + features_.outputs());
}

void LeastSquares::end_epoch() {
  converged_ = matrix_.solve(targets_, ridge_, weights_);
  matrix_ = {};
  targets_.clear();
}

}  // namespace cmacsim::reference
