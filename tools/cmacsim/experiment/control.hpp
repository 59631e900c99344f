#pragma once

#include "cmacsim/experiment/results.hpp"

namespace cmacsim {

// Runs a control loop with the network, and then with PD control alone.
Experiment control_experiment();

}  // namespace cmacsim
