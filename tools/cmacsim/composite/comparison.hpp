// A composite network's figures, beside those of a plain network on the same data and platform.
#pragma once

#include <string>

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"

namespace cmacsim {

// Trains the plain network. For dither that is the same network; for the others, the one that
// `cmacsim run` would choose. Does nothing if the scenario is a plain one itself.
void compare_with_plain(const Scenario& given, const Scenario& resolved, const Dataset& data,
                        const RunOptions& options, Results& results);

// Adds "composite" and "plain" to results.json, and counts every resident network in "memory".
void add_composite(Json& json, const Scenario& resolved, const Results& results);

// The summary's text on each of those two, or nothing.
std::string composite_summary(const Json& results);
std::string plain_summary(const Json& results);

}  // namespace cmacsim
