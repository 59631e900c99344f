// Chooses the overlays, levels and their spacing, rate and epochs that a scenario leaves out.
#pragma once

#include "cmacsim/dataset.hpp"
#include "cmacsim/scenario.hpp"
#include "support/progress.hpp"

namespace cmacsim {

constexpr uint32_t kMostChosenLevels = 4096;  // what the search for unequal levels can hold
constexpr double kLeastGain = 0.003;          // a smaller one is noise
constexpr uint32_t kBitsWithRangeToSpare = 14;

// The lists of `scenario` already have one entry per input, except that levels may be empty. The
// choice does not depend on the number of threads, and all are joined on return.
// The rows of a series are scored by free runs. Throws SettingError if no choice works.
Scenario tune(const Scenario& scenario, const Dataset& data, const Progress& progress);

// With the values that the search starts from, and still without epochs.
Scenario untuned(const Scenario& scenario);

}  // namespace cmacsim
