#pragma once

#include "cmacsim/dataset.hpp"
#include "cmacsim/scenario.hpp"
#include "support/progress.hpp"

namespace cmacsim {

// The scenario with nothing left out, and notes on what was chosen. Only the training rows are
// looked at, and resolving again changes nothing. Throws InputError.
Scenario resolve(Scenario scenario, const Dataset& data, const Progress& progress = {});

// The scenario fitted to `train` with no search: all but the epochs get their usual values.
// Throws SettingError.
Scenario with_usual_settings(Scenario scenario, const Rows& train);

// Throws InputError if [accelerator] suits no network at all. It is quick, and tuning is not.
void check_accelerator(const Scenario& given);

}  // namespace cmacsim
