#pragma once

#include "cmacsim/data/rows.hpp"

namespace cmacsim {

struct RankedInput {
  size_t input;
  double share;  // of the targets' variance that it explains, after those before it
};

// The `count` inputs that together tell most of the targets, the best first. Each is judged on its
// own, so one that acts only through a product with another is missed.
std::vector<RankedInput> rank_inputs(const Rows& rows, size_t count);

}  // namespace cmacsim
