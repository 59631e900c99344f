// A way of learning in double precision. An epoch is train() on each sample, then end_epoch().
#pragma once

#include <utility>
#include <vector>

#include "reference/features.hpp"

namespace cmacsim::reference {

class Method {
 public:
  virtual ~Method() = default;

  virtual void recall(Point point, double* results);
  // `results` are the outputs before learning.
  virtual void train(Point point, const double* targets, double* results) = 0;
  virtual void end_epoch() {}
  // False if a solver ran out of iterations first.
  virtual bool converged() const { return true; }

  // In the order of core::Cmac::weights().
  virtual std::vector<double>& weights() { return weights_; }
  // The derivatives for each level that an input rises: [output][input].
  void slopes(Point point, double* slopes);

 protected:
  explicit Method(Features features)
      : features_(std::move(features)),
        words_per_output_(features_.words_per_output()),
        weights_(words_per_output_ * features_.outputs()) {}

  Features features_;
  size_t words_per_output_;
  std::vector<double> weights_;
};

}  // namespace cmacsim::reference
