// The job of the firmware that times the same recalls with and without the accelerator.
#pragma once

#include <stdint.h>

#include "cmac_registers.hpp"

namespace cmac {

// The first three are as in Transfer.
enum class RecallMethod : uint32_t { kPoll, kInterrupt, kStream, kSoftware };
constexpr uint32_t kRecallMethods = 4;

struct SpeedUpJob {
  // Addresses
  uint32_t job;                      // a TrainAndTestJob, with weights and test rows
  uint32_t levels[kMaxInputs];       // LevelTerms
  uint32_t offsets;                  // bytes: [overlay][input]
  uint32_t outputs[kRecallMethods];  // each as Driver::run_batch() gives them
  // Filled in, for all the rows together
  uint32_t cycles[kRecallMethods];
  uint32_t instructions[kRecallMethods];
};

}  // namespace cmac
