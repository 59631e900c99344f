// What a plan has for a control loop. These throw SettingError.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

// Refuses the keys that have no meaning with a plant.
void check_control_keys(const Request& request);

// `scenario` is the request's, fitted to the inputs of the wanted motion.
Scenario resolve_control(const Request& request, Scenario scenario, const Dataset& motion);

}  // namespace cmacsim
