// The user's own bounds: [expect] on the figures in results.json, and deadlines.
#pragma once

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"

namespace cmacsim {

// Refuses a bound on a figure that no run gives, before time is spent. Throws InputError.
void check_expectation_names(const Scenario& scenario, const Dataset& data);

// What a command does, which decides the figures that it can give.
enum class Work { kFit, kFitAndSynthesis, kFirmware, kSweep, kInspection };

// Refuses a bound from --set that this work cannot check, before time is spent. Throws InputError.
void refuse_uncheckable_bounds(const Scenario& scenario, Work work, Backend backend);

// Fills in the "expectations" of `results`, and fails its verdict if any is not met or a deadline
// is missed. Bounds on figures that this run did not measure are listed in "unchecked". If one of
// those is from --set and the run would pass, it throws InputError.
void judge(const Scenario& scenario, Json& results);

}  // namespace cmacsim
