// What every run with a plant has in common, whoever wrote its firmware.
#pragma once

#include "cmacsim/measure/results.hpp"
#include "testbench/cosim/plant_link.hpp"

namespace cmacsim {

// Throws SettingError.
platform::PlantSettings plant_settings(const Plan& plan, const platform::Plant& plant);
// For a run of at most so many samples. Throws SettingError.
void refuse_long_rtl_run(const platform::PlantSettings& settings, double samples, Backend backend,
                         const char* length_key);

// The job of a network that firmware trains as it runs: it has no rows.
testbench::Job online_job(const Plan& plan, const core::Design& design);

// Adds "control" with the loop's timing, and for a task "learning"; writes control.csv.
void add_plant_record(Results& results, const platform::Plant& plant,
                      const platform::PlantSettings& settings, const testbench::PlantRecord& record,
                      const RunOptions& options);
Json loop_timing_json(const platform::PlantSettings& settings,
                      const testbench::PlantRecord& record);
void declare_plant_record(FigureNames& names);

}  // namespace cmacsim
