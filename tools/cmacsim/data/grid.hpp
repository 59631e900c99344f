// Generated samples on a regular grid, as the literature's examples use.
#pragma once

#include <functional>
#include <vector>

#include "cmacsim/scenario/scenario.hpp"

namespace cmacsim {

struct GridPoints {
  std::vector<std::vector<double>> train;  // every data.spacing-th point along each input
  std::vector<std::vector<double>> test;   // every point within data.test_range
};

// data.grid points along each side, ends included, with the last input changing fastest.
// Throws SettingError.
GridPoints grid_points(const DataSection& data, const std::vector<core::InputRange>& sides);

}  // namespace cmacsim
