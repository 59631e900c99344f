// From a scenario with a plant to the loop that is simulated. These throw SettingError.
#pragma once

#include "cmacsim/scaled_network.hpp"
#include "testbench/cosim/control_loop.hpp"

namespace cmacsim {

// The scenario with nothing left out. It refuses keys that have no meaning in a control loop.
Scenario resolve_control(Scenario scenario);

// The network maps each axis's wanted position, speed and acceleration to every axis's effort.
ScaledNetwork control_network(const Scenario& resolved);

testbench::ControlLoop control_loop(const Scenario& resolved, const ScaledNetwork& network);

}  // namespace cmacsim
