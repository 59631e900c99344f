// Whether an input's values call for unequal levels. Each function takes them in rising order.
#pragma once

#include <vector>

namespace cmacsim {

// False for an even grid, and for a uniform sample.
bool lies_unevenly(const std::vector<double>& sorted);

// The knee on whose scale the values lie far more evenly than on a linear one, or else 0.
double knee_for(const std::vector<double>& sorted);

}  // namespace cmacsim
