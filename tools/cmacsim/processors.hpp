// Runs firmware on the processor that a scenario names, and notes what went wrong.
#pragma once

#include "cmacsim/evaluate.hpp"

namespace cmacsim {

testbench::Rv32Options rv32_options(const Scenario& scenario, const RunOptions& options);
// Adds what went wrong to the failures, and what was not profiled to the notes.
void note_firmware(Results& results, const testbench::FirmwareResult& firmware,
                   const testbench::Rv32Options& options);

// The train-and-test application. On the RV32 processor, it also fills in `results.rv32`.
testbench::JobResult run_on_processor(const Scenario& scenario, const testbench::Job& job,
                                      const RunOptions& options, const testbench::JobHooks& hooks,
                                      Results& results);

struct UserFirmware {
  std::filesystem::path elf;
  std::vector<testbench::InputFile> inputs;
  rv32::GdbServer* debugger = nullptr;
};

// The user's own firmware, with the scenario's network and rows in RAM. Throws InputError,
// rv32::ElfError and ToolError.
Results run_user_firmware(const Scenario& resolved, const Dataset& data, const RunOptions& options,
                          const UserFirmware& firmware);

}  // namespace cmacsim
