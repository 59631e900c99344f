#include "cmacsim/target/estimator.hpp"

#include <cmath>

#include "cmacsim/target/estimator_terms.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {

bool Estimate::fits_hx8k() const {
  return logic_cells <= kHx8kLogicCells && ram_blocks <= kHx8kRamBlocks;
}

std::filesystem::path calibration_dir() { return resource_dir() / "rtl" / "synthesis"; }

const Coefficients& fitted_coefficients() {
  static const Coefficients coefficients = [] {
    const auto file =
        nlohmann::json::parse(testbench::read_source(calibration_dir(), "coefficients.json").text);
    return Coefficients{file.at("area"), file.at("clock")};
  }();
  return coefficients;
}

Estimate estimate(const core::Design& design, const Coefficients& coefficients) {
  Estimate result;
  result.logic_cells = std::lround(total_area(area_terms(design), coefficients.area));
  result.ram_blocks = ram_blocks(design);
  result.fmax_mhz = 1000 / clock_period(path_terms(design), coefficients.clock);
  return result;
}

Synthesis synthesise_like_estimate(const core::Design& design,
                                   const std::filesystem::path& rtl_dir) {
  return synthesise(design, {SynthesisFlow::kIce40Placed, rtl_dir});
}

}  // namespace cmacsim
