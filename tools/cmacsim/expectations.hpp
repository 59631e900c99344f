// The [expect] section: bounds on the figures in results.json.
#pragma once

#include "cmacsim/dataset.hpp"
#include "cmacsim/json.hpp"

namespace cmacsim {

// Refuses a bound on a figure that no run gives, before time is spent. Throws InputError.
void check_expectation_names(const Scenario& scenario, const Dataset& data);

// Fills in the "expectations" of `results`, and fails its verdict if any is not met. A bound on a
// figure that this run did not measure gets a note instead.
void judge(const Scenario& scenario, Json& results);

}  // namespace cmacsim
