#pragma once

#include <string>

#include "support/json.hpp"

namespace cmacsim {

// The summary's lines on area, clock rate, times in seconds and energy.
std::string target_lines(const Json& results);

// "which you set", and the like. Empty for a clock that is only assumed, at which no time is given.
std::string clock_source(const Json& results);

}  // namespace cmacsim
