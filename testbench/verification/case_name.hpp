// A stimulus as one word, for the command line: TRAFFIC:SEED:LONGEST:ACTIONS, as in pins:7:3:0,4-6.
#pragma once

#include <optional>
#include <string>

#include "testbench/random/stimulus.hpp"

namespace cmacsim::testbench {

std::string case_name(const Stimulus& stimulus);
std::optional<Stimulus> named_case(const std::string& name);

// False unless all of `text` is a decimal number.
bool read_number(const std::string& text, uint64_t& number);

}  // namespace cmacsim::testbench
