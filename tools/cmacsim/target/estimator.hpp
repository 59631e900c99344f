// Area and clock rate of a design in microseconds, from a fit to synthesis runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "cmacsim/target/synthesis.hpp"
#include "core/hardware.hpp"

namespace cmacsim {

// For the iCE40 family, whatever the size.
struct Estimate {
  uint32_t logic_cells = 0;  // packed: a LUT4, a carry and a flip-flop
  uint32_t ram_blocks = 0;   // of 4 kbit
  double fmax_mhz = 0;

  // Clock rates were fitted on an HX8K, so that of a larger design is an extrapolation.
  bool fits_hx8k() const;
};

// What each term of estimator_terms.hpp is multiplied by.
struct Coefficients {
  std::map<std::string, double> area;
  std::map<std::string, double> clock;
};

// The folder of coefficients.json and runs.json.
std::filesystem::path calibration_dir();

// Read once. Throws ToolError if the file is missing.
const Coefficients& fitted_coefficients();

Estimate estimate(const core::Design& design,
                  const Coefficients& coefficients = fitted_coefficients());

// Synthesises the design in the estimate's units. Only one that fits an HX8K is placed and gets a
// clock rate. Throws ToolError.
Synthesis synthesise_like_estimate(const core::Design& design,
                                   const std::filesystem::path& rtl_dir);

}  // namespace cmacsim
