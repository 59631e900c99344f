#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

// Runs a control loop with the network, and then with PD control alone.
Experiment control_experiment();

// Those of any built-in controller. Throws InputError for a back end that has no time.
FigureNames loop_figures(const Problem& problem, Backend backend);

}  // namespace cmacsim
