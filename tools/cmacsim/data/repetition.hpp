// Finds where a time series only repeats itself.
#pragma once

#include <cstddef>
#include <vector>

namespace cmacsim {

using Signals = std::vector<std::vector<double>>;  // [column][time step]

// Whether all of `part` is, but for a little noise, a copy of some stretch of `whole`.
bool repeats_part_of(const Signals& part, const Signals& whole);

// The steps after which the signals come round again, or 0 if they never do.
size_t period_of(const Signals& signals);

}  // namespace cmacsim
