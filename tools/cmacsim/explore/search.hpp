// Decides which points to measure.
#pragma once

#include "cmacsim/explore/selection.hpp"
#include "cmacsim/explore/space.hpp"
#include "cmacsim/explore/sweep.hpp"

namespace cmacsim::explore {

// Measures the whole grid or, past the budget, a sample that closes in on the best designs. The
// points depend on the seed and on earlier points' figures, never on the order of the answers.
void search(Sweep& sweep, const Space& space, const Limits& limits, uint32_t seed);

}  // namespace cmacsim::explore
