// The firmware's cycles by function, from FunctionProfiler::result().
#pragma once

#include "support/json.hpp"

namespace cmacsim {

// For each function, the most first: its "name", and the mean cycles of a step that are its "own"
// and that it has "in_all", with those that it calls.
Json function_table(const Json& functions);

// The nested slices of the step that began in this cycle, each with a "name", "from" and "cycles".
// Outer ones come first.
Json function_slices(const Json& functions, uint64_t began);

}  // namespace cmacsim
