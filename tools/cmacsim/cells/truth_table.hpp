// Liberty's Boolean functions, of up to six variables.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace cmacsim::cells {

// Bit n is the value where variable k has bit k of n.
using TruthTable = uint64_t;
constexpr size_t kMostVariables = 6;

TruthTable variable(size_t number);

// Throws std::invalid_argument.
TruthTable truth_table(const std::string& function, const std::map<std::string, TruthTable>& names);

}  // namespace cmacsim::cells
