#pragma once

#include <string>

#include "cmacsim/synthesis.hpp"
#include "support/json.hpp"

namespace cmacsim {

// The "synthesis" part of results.json.
Json synthesis_json(const Synthesis& synthesis);

// Its figures in a sentence.
std::string synthesis_summary(const Json& synthesis);

}  // namespace cmacsim
