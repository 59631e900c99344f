// Free-run simulation on the host, and the plan with which firmware does it.
#pragma once

#include <vector>

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/network/learner.hpp"
#include "firmware/free_run.hpp"

namespace cmacsim {

// The nearest gain that firmware can multiply by.
cmac::Gain gain_of(double value);

// The outputs, by [row][output], of a learner that is fed its own in double precision. `rows` are
// consecutive, and `before` has the measured outputs before the first.
std::vector<double> free_run(Learner& learner, const Network& network, const Lagging& lagging,
                             const Rows& rows, const double* before);

// The error of such outputs. `before` is by [row][output].
Rmse free_run_rmse(const std::vector<double>& outputs, const Lagging& lagging, const Rows& rows,
                   const double* before);

// The error on a series' test record of answering with the mean of the training outputs.
Rmse free_run_baseline(const Dataset& data);

// A free run over the test rows in integers.
class FixedFreeRun {
 public:
  FixedFreeRun(const Network& network, const Dataset& data);

  const cmac::FreeRunPlan& plan() const { return plan_; }
  // The states that firmware must also get, by [row][output].
  std::vector<int32_t> run(CoreLearner& learner, std::vector<uint16_t> test_codes) const;
  std::vector<double> decode(const std::vector<int32_t>& states) const;

 private:
  cmac::FreeRunPlan plan_{};
  std::vector<core::OutputScale> state_scales_;
};

}  // namespace cmacsim
