#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/data/dataset.hpp"

namespace cmacsim {

struct GridAxis {
  double first;
  double last;
  uint32_t points;
};

// The regular grid that the training rows cover, each point once. Throws SettingError with the
// reason if they do not. A value may be off its point by `tolerance` of the spacing.
std::vector<GridAxis> find_grid(const Dataset& data, double tolerance);

}  // namespace cmacsim
