#include "cmacsim/data/ranks.hpp"

// Boost 1.74 calls a sqrt that it has not included.
#include <math.h>  // NOLINT(modernize-deprecated-headers)

#include <algorithm>
#include <boost/math/statistics/bivariate_statistics.hpp>
#include <cmath>

namespace cmacsim {

std::vector<double> mean_ranks(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  std::vector<double> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back((first - sorted.begin()) + (end - first) / 2.0);
  }
  return ranks;
}

double correlation(const std::vector<double>& first, const std::vector<double>& second) {
  const auto varies = [](const std::vector<double>& values) {
    return std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end();
  };
  if (!varies(first) || !varies(second)) return 0;
  return boost::math::statistics::correlation_coefficient(first, second);
}

}  // namespace cmacsim
