// The overlay offsets and the bump of a network.
#pragma once

#include <cstdint>
#include <vector>

#include "core/settings.hpp"

namespace cmacsim::core {

// [input][overlay]. Overlays beyond the cell width are further members of the full cover.
std::vector<std::vector<uint16_t>> overlay_offsets(const Settings& settings);

constexpr double kGaussianSigma = 0.2;  // of a cell

// The bump at x, from 0 to 1 across the cell, with a peak of 1.
double bump(Basis basis, double x);

// The bump at the centre of each level of a cell.
std::vector<uint16_t> stepped_bump(Basis basis, uint32_t width);

}  // namespace cmacsim::core
