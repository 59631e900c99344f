// The figures of one design, from a short job. These throw SettingError and ToolError.
#pragma once

#include "cmacsim/explore/point.hpp"
#include "cmacsim/tuning/plan.hpp"

namespace cmacsim::explore {

// Cycles from the firmware on the model, memory, and the estimate of area and clock rate.
Figures measure(const Plan& plan);

// The largest difference between a count of cycles in `swept` and the same count on the RTL.
double cycle_error(const Plan& plan, const Figures& swept, const std::filesystem::path& rtl_dir);

}  // namespace cmacsim::explore
