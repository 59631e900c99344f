// The user's own bounds: [expect] on the figures in results.json, deadlines and limits.
#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

// Refuses a bound from --set that is on none of these figures, before time is spent. Throws
// InputError.
void refuse_uncheckable_bounds(const Request& request, const FigureNames& figures);

// Fills in the "expectations" of `results`, and fails its verdict if any is not met or a deadline
// is missed. Bounds on figures that this run did not measure are listed in "unchecked". If one of
// those is from --set and the run would pass, it throws InputError.
void judge(const Request& request, Json& results);

}  // namespace cmacsim
