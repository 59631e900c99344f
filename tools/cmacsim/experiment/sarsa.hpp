// Reinforcement learning: the SARSA firmware on a plant that has a task.
#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

Experiment sarsa_experiment();

}  // namespace cmacsim
