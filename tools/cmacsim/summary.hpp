#pragma once

#include <string>

#include "support/json.hpp"

namespace cmacsim {

std::string labelled(const char* label, const std::string& text);

// The notes, the failures and the verdict of a results.json.
std::string verdict_lines(const Json& results);

// The few lines that a run prints, from the content of its results.json.
std::string run_summary(const Json& results, const std::string& further_lines = "");

}  // namespace cmacsim
