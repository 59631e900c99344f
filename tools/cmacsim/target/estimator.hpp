// Area, clock rate and energy of a design in microseconds, from fits to synthesis runs.
#pragma once

#include "cmacsim/target/estimator_terms.hpp"

namespace cmacsim {

using Factors = std::map<std::string, double>;        // by the name of a term
using Coefficients = std::map<std::string, Factors>;  // by the name of a fit

constexpr const char* kFlipFlopFit = "flip_flops";
constexpr const char* kEnergyFit = "energy";
std::string area_fit(Technology technology);
std::string clock_fit(Technology technology);

// The folder of coefficients.json and runs.json.
std::filesystem::path calibration_dir();

// Read once. Throws ToolError if the file is missing.
const Coefficients& fitted_coefficients();

// On standard cells, the fits are in the area and the delay of the library's flip-flop.
double area_unit(const Target& target);
double time_unit(const Target& target);

// The period is nearly the longest path. Others that come close add a little, as they compete for
// the placer: it is this norm of them.
constexpr double kPathNorm = 10;

// It has a clock rate only on a target that gives one, and only if it fits: no clock is
// extrapolated.
Footprint estimate(const core::Design& design, const Target& target,
                   const Coefficients& coefficients = fitted_coefficients());

// On standard cells.
double estimate_energy_nj(const core::Design& design, const Target& target, const Events& events,
                          const Coefficients& coefficients = fitted_coefficients());

// Of the known FPGAs, by estimate. Null if it fits none.
const Device* smallest_part(const core::Design& design);

}  // namespace cmacsim
