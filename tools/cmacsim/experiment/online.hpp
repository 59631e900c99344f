// A learner with no table and no controller: its cycles, and weights at their starting value.
#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

Experiment online_experiment();

// Adds "effective.smallest_error", and a note if an error of `usual_error` would round to no step.
void add_smallest_error(Results& results, const Plan& plan, double usual_error,
                        const char* what_that_is);

// Those that the plan starts from, as zeros if it has none.
std::vector<int32_t> starting_weights(const Plan& plan);

}  // namespace cmacsim
