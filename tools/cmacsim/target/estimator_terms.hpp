// Rough sizes and delays of the RTL's parts, worked out from its structure. The fit scales each.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/hardware.hpp"

namespace cmacsim {

struct Term {
  const char* name;
  double nominal;  // 0 for a part that the build does not have
};
using Terms = std::vector<Term>;

Terms area_terms(const core::Design& design);  // logic cells
Terms path_terms(const core::Design& design);  // nanoseconds

// Follows Yosys's choice between flip-flops and blocks for each memory, and needs no fit.
uint32_t ram_blocks(const core::Design& design);

double total_area(const Terms& parts, const std::map<std::string, double>& coefficients);
double clock_period(const Terms& paths, const std::map<std::string, double>& coefficients);

}  // namespace cmacsim
