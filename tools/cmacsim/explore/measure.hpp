// The figures of one design. These throw SettingError and ToolError.
#pragma once

#include "cmacsim/explore/point.hpp"
#include "cmacsim/tuning/plan.hpp"

namespace cmacsim::explore {

// Cycles from a short job on the model, memory, and the estimates for the target: as the answer to
// an order.
Json measure(const Plan& plan);

// The same from synthesis and, on standard cells, from the gates.
Json synthesise_point(const Plan& plan, const std::filesystem::path& rtl_dir);

// The largest difference between a count of cycles in `swept` and the same count on the RTL.
double cycle_error(const Plan& plan, const Figures& swept, const std::filesystem::path& rtl_dir);

}  // namespace cmacsim::explore
