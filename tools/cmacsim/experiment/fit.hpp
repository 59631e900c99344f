#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

// Trains on the training rows and tests on the others.
Experiment fit_experiment();

}  // namespace cmacsim
