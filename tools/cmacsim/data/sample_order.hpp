#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/data/rows.hpp"
#include "cmacsim/scenario/scenario.hpp"

namespace cmacsim {

// The rows in the order of the first epoch, before any shuffling. `codes` are by [row][input].
std::vector<uint32_t> sample_order(const Rows& rows, const std::vector<uint16_t>& codes,
                                   Order order);

}  // namespace cmacsim
