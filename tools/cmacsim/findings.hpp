// Puts what the user should know about a run into its notes and failures.
#pragma once

#include "cmacsim/evaluate.hpp"

namespace cmacsim {

// Returns how many of `codes` were clamped, and adds a note if any were. `rows` says whose they
// are.
uint64_t note_clamped_inputs(std::vector<std::string>& notes, const ScaledNetwork& network,
                             const Columns& columns, const std::vector<uint16_t>& codes,
                             const char* rows);

void note_simulation(Results& results, const testbench::SimulationResult& simulation);

// Rounded factors, saturated weights and a fit that cannot be trusted.
void note_findings(Results& results, const Scenario& resolved);

// A network that tracks without learning, and settings that work against the method.
void note_learning(Results& results, const Scenario& resolved);

// Whether an error on so many test rows is over a bound by more than chance would explain.
bool clearly_over(double error, double bound, size_t test_rows);

// Fails a fit that is clearly worse than the mean, unless [expect] bounds its error.
void judge_fit(Results& results, const Scenario& resolved, const Dataset& data);

}  // namespace cmacsim
