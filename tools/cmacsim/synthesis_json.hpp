#pragma once

#include <string>

#include "cmacsim/json.hpp"
#include "testbench/synthesis.hpp"

namespace cmacsim {

// The "synthesis" part of results.json.
Json synthesis_json(const testbench::Synthesis& synthesis);

// Its figures in a sentence.
std::string synthesis_summary(const Json& synthesis);

}  // namespace cmacsim
