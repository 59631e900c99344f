// The builds that a regression goes through: fixed corners, then random ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/hardware.hpp"

namespace cmacsim::testbench {

// Between them these have every block of the RTL, and every parameter at both ends of its range.
std::vector<std::string> corner_names();

// The corners, then "random-N" with numbers that follow from the seed.
std::vector<std::string> build_names(uint64_t count, uint64_t seed);

std::optional<core::Design> named_build(const std::string& name);

}  // namespace cmacsim::testbench
