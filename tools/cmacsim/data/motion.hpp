// What a control loop's network sees: the motion that its plant should follow. These throw
// SettingError.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "platform/plants/plant.hpp"

namespace cmacsim {

constexpr double kUnitOfPlantRegisters = 1.0 / (1 << cmac::plant::kFractionBits);

platform::Plant named_plant(const std::string& name);

// A row for each sample of a trial, with each axis's wanted position, speed and acceleration. The
// efforts are for the loop to find, so the targets are 0, and their statistics the actuators'
// limits.
Dataset wanted_motion(const ControlSection& control);

}  // namespace cmacsim
