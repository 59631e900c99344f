// What the terminal shows of a results.json.
#pragma once

#include <string>

#include "support/json.hpp"

namespace cmacsim {

std::string run_summary(const Json& results);
// Its end: the notes, the failures and the verdict.
std::string verdict_lines(const Json& results);

}  // namespace cmacsim
