// Turns what the RV32 processor does into events, in a back end's process.
#pragma once

#include "platform/rv32_cpu.hpp"
#include "testbench/cosim/firmware_setup.hpp"
#include "testbench/harness/simulation.hpp"
#include "testbench/profiler/critical_path.hpp"
#include "testbench/profiler/function_profiler.hpp"

namespace cmacsim::testbench {

// The tags of kExit events.
enum ExitField : uint16_t {
  kExitStatus,
  kInstructionsLow,
  kInstructionsHigh,
  kStackPeak,
  kHasLearned
};

struct Recording {
  bool accesses = false;                   // for comparison
  bool interactive = false;                // send each character as it is printed
  model::Cycle locate_at = model::kNever;  // keep the place of the first access to end after this
};

class FirmwareRecorder final : public platform::CpuObserver {
 public:
  FirmwareRecorder(Stage& stage, platform::Rv32Cpu& cpu, Harness& harness,
                   const Recording& recording, FunctionProfiler* functions);

  void finish(const platform::Ending& ending);
  const std::vector<uint32_t>& located() const { return located_; }
  bool has_learned() const { return has_learned_; }

 private:
  void on_activity(platform::Activity activity, model::Cycle from, model::Cycle until,
                   uint32_t address) override {
    critical_path_.on_activity(activity, from, until, address);
  }
  void on_instruction(model::Cycle cycle) override { functions_->on_instruction(cycle); }
  void on_access(const platform::BusAccess& access) override;
  void on_probe(uint32_t word, uint32_t value, model::Cycle from, model::Cycle until) override;

  EventWriter& events_;
  const rv32::Processor& processor_;
  Harness& harness_;
  Recording recording_;
  CriticalPath critical_path_;
  FunctionProfiler* functions_;  // may be null
  bool has_learned_ = false;
  uint32_t report_value_ = 0;
  std::vector<uint32_t> located_;
};

}  // namespace cmacsim::testbench
