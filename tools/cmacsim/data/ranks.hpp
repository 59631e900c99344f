// Measures of likeness that one wild value cannot sway.
#pragma once

#include <vector>

namespace cmacsim {

// Each value's place in rising order. Equal values share the mean of their places.
std::vector<double> mean_ranks(const std::vector<double>& values);

// Pearson's, or 0 if either list is constant.
double correlation(const std::vector<double>& first, const std::vector<double>& second);

}  // namespace cmacsim
