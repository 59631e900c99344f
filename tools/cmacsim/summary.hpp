#pragma once

#include <string>

#include "cmacsim/json.hpp"

namespace cmacsim {

// The few lines that a run prints, from the content of its results.json.
std::string run_summary(const Json& results);

}  // namespace cmacsim
