// What the user should know about a fit that its figures do not say outright.
#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

// Returns how many values in all were outside their range. `rows` says which they are: "test".
uint64_t note_clamped_inputs(std::vector<std::string>& notes, const Network& network,
                             const Columns& columns, const std::vector<uint16_t>& codes,
                             const char* rows);

void note_findings(Results& results, const Plan& plan, Backend backend);

// Whether an error on so many test rows is over a bound by more than chance would explain.
bool clearly_over(double error, double bound, size_t test_rows);

// Fails a fit that is clearly worse than the mean, unless [expect] bounds its error.
void judge_fit(Results& results, const Plan& plan);

}  // namespace cmacsim
