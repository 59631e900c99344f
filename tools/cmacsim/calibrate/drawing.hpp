#pragma once

#include "cmacsim/calibrate/runs.hpp"

namespace cmacsim {

// A held-out run of a build such as a sweep tries, which by estimate fits the device. It depends on
// its number, which no earlier run has. Throws InputError for an unknown device.
CalibrationRun draw_run(const std::string& device, const std::vector<CalibrationRun>& earlier);

}  // namespace cmacsim
