// Runs firmware on the processor that a scenario names.
#pragma once

#include "cmacsim/measure/timing.hpp"
#include "testbench/cosim/run_firmware.hpp"

namespace cmacsim {

testbench::Rv32Options rv32_options(const Scenario& scenario, const RunOptions& options);
// Adds its simulation, with what went wrong among the failures.
void add_firmware_run(Results& results, const testbench::FirmwareResult& firmware,
                      const RunOptions& options);

// The same, with the processor's own figures and the profile.
void add_processor(Results& results, const testbench::FirmwareResult& firmware,
                   const Scenario& scenario, const RunOptions& options);
void declare_processor(FigureNames& names);

// Runs the train-and-test application, and adds its cycles, latency, throughput and profile.
testbench::JobResult run_application(Results& results, const Scenario& scenario,
                                     const testbench::Job& job, const RunOptions& options,
                                     const testbench::JobHooks& hooks);
void declare_application(FigureNames& names, const Request& request, Backend backend);

// What a run on the RV32 processor may write.
std::vector<std::string> rv32_files(const RunOptions& options);

// Adds "rows" and "split".
void add_rows(Results& results, const Dataset& data);

}  // namespace cmacsim
