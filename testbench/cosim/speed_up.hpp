// Times the same recalls on the RV32 processor with the accelerator, and in software alone.
#pragma once

#include "firmware/speed_up_job.hpp"
#include "testbench/cosim/run_firmware.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim::testbench {

struct SpeedUp {
  static constexpr uint32_t kMostRows = cmac::TrainAndTestJob::kBatch;

  // By cmac::RecallMethod, for one recall, with the loop that makes the calls.
  std::array<double, cmac::kRecallMethods> cycles{};
  std::array<double, cmac::kRecallMethods> instructions{};
  uint32_t rows = 0;
  std::string failure;  // the firmware's, or outputs that differ between methods
};

constexpr std::array<const char*, cmac::kRecallMethods> kRecallMethodNames = {"poll", "interrupt",
                                                                              "stream", "software"};

// Recalls the job's first test rows from its initial weights, on the model, with no background
// load. A design with no stream is given one.
SpeedUp measure_speed_up(Job job, SimulationOptions simulation, const Rv32Options& options);

}  // namespace cmacsim::testbench
