#include "core/tables.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "core/arithmetic.hpp"

namespace cmacsim::core {
namespace {

std::vector<uint32_t> offset_steps(const Settings& settings) {
  if (settings.offsets == Offsets::kSteps) return settings.steps;
  std::vector<uint32_t> steps;
  for (uint32_t step = 1; steps.size() < settings.inputs.size(); ++step) {
    if (std::gcd(step, settings.width()) != 1) continue;
    steps.push_back(settings.offsets == Offsets::kSpread ? step : 1);
  }
  return steps;
}

// The uniform B-spline of the given order, on 0..order.
double b_spline(int order, double x) {
  if (order == 1) return x >= 0 && x < 1 ? 1 : 0;
  return (x * b_spline(order - 1, x) + (order - x) * b_spline(order - 1, x - 1)) / (order - 1);
}

double unit_b_spline(int order, double x) {
  return b_spline(order, x * order) / b_spline(order, order / 2.0);
}

}  // namespace

std::vector<std::vector<uint16_t>> overlay_offsets(const Settings& settings) {
  const uint32_t width = settings.width();
  const std::vector<uint32_t> steps = offset_steps(settings);
  std::mt19937_64 random(settings.seed);
  std::vector<std::vector<uint16_t>> offsets;
  // Each further group of `width` overlays is the first group displaced. The group number's
  // digits, summed along the inputs, give every displacement once and move all inputs early.
  std::vector<uint32_t> digits((settings.overlays + width - 1) / width);
  std::iota(digits.begin(), digits.end(), 0);
  std::vector<uint32_t> displacement(digits.size());
  for (const uint32_t step : steps) {
    std::vector<uint32_t> first(width);
    for (uint32_t k = 0; k < width; ++k) first[k] = k * (step % width) % width;
    if (settings.offsets == Offsets::kRandom) {
      // std::shuffle differs between C++ libraries.
      for (uint32_t k = width; k > 1; --k) std::swap(first[k - 1], first[random() % k]);
    }
    std::vector<uint16_t>& row = offsets.emplace_back(settings.overlays);
    for (uint32_t k = 0; k < settings.overlays; ++k) {
      row[k] = (first[k % width] + displacement[k / width]) % width;
    }
    for (size_t group = 0; group < digits.size(); ++group) {
      displacement[group] += digits[group] % width;
      digits[group] /= width;
    }
  }
  return offsets;
}

double bump(Basis basis, double x) {
  switch (basis) {
    case Basis::kLinear:
      return unit_b_spline(2, x);
    case Basis::kQuadratic:
      return unit_b_spline(3, x);
    case Basis::kCubic:
      return unit_b_spline(4, x);
    case Basis::kGaussian:
      return std::exp(-0.5 * std::pow((x - 0.5) / kGaussianSigma, 2));
    case Basis::kBinary:
      break;
  }
  return 1;
}

std::vector<uint16_t> stepped_bump(Basis basis, uint32_t width) {
  std::vector<uint16_t> table(width);
  for (uint32_t position = 0; position < width; ++position) {
    table[position] = std::lround(kBumpOne * bump(basis, (position + 0.5) / width));
  }
  return table;
}

}  // namespace cmacsim::core
