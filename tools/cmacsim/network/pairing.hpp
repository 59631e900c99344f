#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/data/rows.hpp"

namespace cmacsim {

// The inputs, numbered from 1, in an order that makes those that interact most neighbours in
// HCMAC's tree.
std::vector<uint32_t> order_by_interaction(const Rows& rows);

}  // namespace cmacsim
