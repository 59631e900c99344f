#include "cmacsim/tuning/spacing.hpp"

#include <algorithm>
#include <cmath>

#include "core/scaling.hpp"
#include "table/table.hpp"

namespace cmacsim {
namespace {

// The root mean square distance between a value's place in the range and its place in the order.
double unevenness(const std::vector<double>& sorted, double knee) {
  constexpr size_t kPicks = 100;
  const double low = core::compressed(sorted.front(), knee);
  const double span = core::compressed(sorted.back(), knee) - low;
  const auto rank = [&](double value) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
    return (first - sorted.begin()) + (end - first) / 2.0;
  };
  const double first_rank = rank(sorted.front());
  const double ranks = rank(sorted.back()) - first_rank;
  if (ranks == 0) return 0;
  double squares = 0;
  for (size_t pick = 0; pick <= kPicks; ++pick) {
    const double value = sorted[pick * (sorted.size() - 1) / kPicks];
    squares += std::pow(
        (core::compressed(value, knee) - low) / span - (rank(value) - first_rank) / ranks, 2);
  }
  return std::sqrt(squares / kPicks);
}

}  // namespace

bool lies_unevenly(const std::vector<double>& sorted) {
  return unevenness(sorted, 0) > std::max(0.05, 1 / std::sqrt(sorted.size()));
}

double knee_for(const std::vector<double>& sorted) {
  constexpr double kUneven = 0.15;
  constexpr double kFarMoreEven = 0.6;
  constexpr double kWorthAnotherDecade = 0.9;
  constexpr int kMostDecades = 60;
  const double linear = unevenness(sorted, 0);
  if (linear < kUneven) return 0;
  double least = kFarMoreEven * linear;
  double best = 0;
  const int top = std::floor(std::log10(std::max(-sorted.front(), sorted.back())));
  for (int decade = top; decade > top - kMostDecades; --decade) {
    const double knee = decade < 0 ? 1 / std::pow(10, -decade) : std::pow(10, decade);
    const double tried = unevenness(sorted, knee);
    if (knee < table::kMinSpread || !(tried < least)) continue;
    least = kWorthAnotherDecade * tried;
    best = knee;
  }
  return best;
}

}  // namespace cmacsim
