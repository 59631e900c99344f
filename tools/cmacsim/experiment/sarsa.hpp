// Reinforcement learning: the SARSA firmware on a plant that has a task.
#pragma once

#include "cmacsim/experiment/results.hpp"

namespace cmacsim {

Experiment sarsa_experiment();

}  // namespace cmacsim
