// Weights that make a network of one or two inputs start as a given plane.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/descriptor.hpp"

namespace cmacsim {

struct Plane {
  double middle = 0;               // the output in the middle of the range
  std::array<double, 2> slopes{};  // its rise across each input's range
};

// Appends the weights of one output for each plane. `one` is the result that stands for 1.
void append_weights(std::vector<int32_t>& weights, const core::Descriptor& network,
                    const std::vector<Plane>& planes, double one, uint32_t weight_bits);

}  // namespace cmacsim
