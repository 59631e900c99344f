// The functions of the literature's examples. Each gives one value.
#pragma once

#include <cmath>
#include <vector>

namespace cmacsim::functions {

using Values = std::vector<double>;

inline Values one(const Values&) { return {1}; }
inline Values sine_wave(const Values& x) { return {std::sin(2 * M_PI * x[0])}; }
inline Values fast_sine(const Values& x) { return {std::sin(8 * M_PI * x[0])}; }
inline Values hills(const Values& x) { return {std::sin(2 * M_PI * x[0]) * std::sin(M_PI * x[1])}; }

inline Values sinc(const Values& x) {
  const double radius = x.size() == 1 ? x[0] : std::hypot(x[0], x[1]);
  return {radius == 0 ? 1 : std::sin(radius) / radius};
}

inline Values sum_of_sines(const Values& x) {
  double sum = 0;
  for (size_t i = 0; i < x.size(); ++i) sum += std::sin(2 * M_PI * x[i] + i);
  return {sum};
}

inline Values two_products(const Values& x) {
  return {std::sin(M_PI * x[0] * x[1]) * (x[2] + x[3]) +
          std::cos(M_PI * x[4] * x[5]) * x[6] * x[7]};
}

inline Values slope_with_peak(const Values& x) {
  const double widths_from_peak = std::hypot(x[0] - 0.6, x[1] - 0.4) / 0.06;
  return {std::sin(3 * x[0]) * x[1] + 0.5 * std::exp(-widths_from_peak * widths_from_peak)};
}

inline Values tilted_wave(const Values& x) {
  return {std::sin(M_PI * x[0] * x[1]) + x[1] * x[2] * x[2]};
}

// Straight between the multiples of 8.
inline Values polyline(const Values& x) {
  const auto corner = [](double number) { return std::sin(0.4 * number * number); };
  const double before = std::floor(x[0] / 8);
  return {corner(before) + (x[0] / 8 - before) * (corner(before + 1) - corner(before))};
}

}  // namespace cmacsim::functions
