// Jobs on the RV32 processor.
#pragma once

#include "testbench/cosim/run_firmware.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim::testbench {

struct Rv32JobResult {
  JobResult job;
  FirmwareResult firmware;
  // What the accelerator's counters gained during the recalls, by cmac::Counter.
  std::array<uint32_t, 8> counters_of_recalls{};
};

// As run_job(), with the same application cross-compiled. The driver bounds its own waits, so there
// is no cycle limit.
Rv32JobResult run_rv32_job(const Job& job, const SimulationOptions& simulation, Rv32Options options,
                           const JobHooks& hooks = {});

// Firmware that finds `job` at `cmacsim_job`, as a cmac::TrainAndTestJob. The job must outlive it.
Firmware firmware_with_job(const std::filesystem::path& elf, const Job& job,
                           const Rv32Options& options);

}  // namespace cmacsim::testbench
