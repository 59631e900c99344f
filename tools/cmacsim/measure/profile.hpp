// The latency profile and the speed-up: for results.json, the report, Perfetto and recalls.csv.
#pragma once

#include "cmacsim/measure/results.hpp"
#include "testbench/cosim/speed_up.hpp"

namespace cmacsim {

// Also stages perfetto.json. It adds nothing if no recall was profiled.
void add_profile(Results& results, const testbench::Profile& profile, double clock_mhz,
                 OutputFolder* folder);
void declare_profile(FigureNames& names);

Json speed_up_json(const testbench::SpeedUp& speed_up);

// Writes each to recalls.csv.
std::function<void(const testbench::RecallProfile&)> log_recalls(OutputFolder& folder);

}  // namespace cmacsim
