// Networks drawn register by register, up to the limits of a given build. They reach values that no
// scenario leads to, and may overlap in memory.
#pragma once

#include "core/descriptor.hpp"
#include "testbench/random/dice.hpp"

namespace cmacsim::testbench {

// It passes the descriptor check.
core::Descriptor random_network(Dice& dice, const cmac::Build& build);

// Draws again what even a frozen build lets software change: factors, thresholds and the bump.
void retune_at_random(Dice& dice, const cmac::Build& build, core::Descriptor& network);

}  // namespace cmacsim::testbench
