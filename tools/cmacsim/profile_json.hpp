// The latency profile and the speed-up, for results.json, the report and Perfetto.
#pragma once

#include <utility>

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"

namespace cmacsim {

// The shares that the accelerator also counts itself.
constexpr std::pair<model::Phase, cmac::Counter> kStallCounters[] = {
    {model::Phase::kStallRead, cmac::Counter::kStallRead},
    {model::Phase::kStallUpdate, cmac::Counter::kStallUpdate},
    {model::Phase::kStallResult, cmac::Counter::kStallResult},
    {model::Phase::kConflict, cmac::Counter::kStallConflict}};

// Adds "firmware", "profile" and "speed_up".
void add_rv32_results(Json& json, const Rv32Results& results, double clock_mhz);

// A typical timeline and the worst one, for the report's pipeline diagrams.
Json timeline_series(const testbench::Profile& profile, const cmac::Build& build);

// The first timelines and the worst one, in the Trace Event Format.
Json perfetto_trace(const testbench::Profile& profile, const cmac::Build& build, double clock_mhz);

}  // namespace cmacsim
