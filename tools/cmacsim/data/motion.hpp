// What a control loop's network sees: the motion that its plant should follow. These throw
// SettingError.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"
#include "firmware/plant_registers.h"
#include "platform/plants/plant.hpp"

namespace cmacsim {

constexpr double kUnitOfPlantRegisters = 1.0 / (1 << CMACSIM_PLANT_FRACTION_BITS);

platform::Plant named_plant(const std::string& name);

// A scenario that states a network of its own brings its own firmware too.
Controller controller_of(const Scenario& scenario);
double sample_hz_of(const Request& request);

// A row for each sample of a trial, with each axis's wanted position, speed and acceleration. The
// efforts are for the loop to find, so the targets are 0, and their statistics the actuators'
// limits.
Dataset wanted_motion(const Request& request);

}  // namespace cmacsim
