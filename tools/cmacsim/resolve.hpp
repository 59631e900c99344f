#pragma once

#include "cmacsim/dataset.hpp"
#include "cmacsim/progress.hpp"
#include "cmacsim/scenario.hpp"

namespace cmacsim {

// The scenario with nothing left out, and notes on what was chosen. Only the training rows are
// looked at, and resolving again changes nothing. Throws InputError.
Scenario resolve(Scenario scenario, const Dataset& data, const Progress& progress = {});

}  // namespace cmacsim
