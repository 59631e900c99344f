// Seeded random networks and builds, over every feature and parameter.
#pragma once

#include <cstdint>
#include <string>

#include "core/hardware.hpp"
#include "testbench/random/dice.hpp"

namespace cmacsim::testbench {

core::Settings random_settings(Dice& dice, core::Layout layout, bool multiplier);
core::Design random_design(uint64_t seed);

// The RTL parameters on one line.
std::string describe_build(const cmac::Build& build);

}  // namespace cmacsim::testbench
