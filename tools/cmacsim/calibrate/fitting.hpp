#pragma once

#include "cmacsim/calibrate/runs.hpp"

namespace cmacsim {

// Least squares on relative errors, over the measured runs that are not held out.
Coefficients fit_coefficients(const std::vector<CalibrationRun>& runs);

}  // namespace cmacsim
