#include "testbench/cosim/firmware_recorder.hpp"

namespace cmacsim::testbench {

FirmwareRecorder::FirmwareRecorder(Stage& stage, platform::Rv32Cpu& cpu, Harness& harness,
                                   const Recording& recording, FunctionProfiler* functions)
    : events_(stage.events),
      processor_(cpu.processor()),
      harness_(harness),
      recording_(recording),
      critical_path_(stage.events),
      functions_(functions) {
  cpu.uart.on_character = [this](char character, model::Cycle cycle) {
    events_.put(EventKind::kUart, cycle, static_cast<uint8_t>(character));
    if (recording_.interactive) events_.flush();
  };
  stage.platform.accelerator.count_phases();
  stage.on_operation = [this, earlier = stage.on_operation](const model::OperationTrace& command) {
    if (earlier) earlier(command);
    has_learned_ |= cmac::field::kCommandKind.get(command.command) !=
                    static_cast<uint32_t>(cmac::Kind::kRecall);
    critical_path_.on_operation(command);
  };
  auto& on_result = stage.platform.dma.on_result;
  on_result = [this, earlier = on_result](model::Cycle cycle, const int32_t* outputs, bool last) {
    if (earlier) earlier(cycle, outputs, last);
    critical_path_.on_streamed_result(cycle);
  };
}

void FirmwareRecorder::on_access(const platform::BusAccess& access) {
  critical_path_.on_access(access);
  if (access.ended > recording_.locate_at && located_.empty()) located_ = processor_.call_chain();
  // The accelerator reports its own.
  if (!recording_.accesses || access.address - cmac::map::kAccelerator < cmac::map::kDeviceSize) {
    return;
  }
  const uint8_t flags = access.write * Event::kWrite | access.refused * Event::kRefused;
  events_.put(EventKind::kDeviceAccess, access.ended - 1, access.address, 0, flags);
  events_.put(EventKind::kDeviceAccess, access.ended - 1, access.data, 1, flags);
}

void FirmwareRecorder::on_probe(uint32_t word, uint32_t value, model::Cycle from,
                                model::Cycle until) {
  switch (word) {
    case cmac::map::probe::kRecallBegins:
      if (functions_ != nullptr) functions_->begin(until);
      return critical_path_.begin(until, processor_.instructions() + 1);
    case cmac::map::probe::kRecallEnds: {
      const bool counts = critical_path_.end(from, processor_.instructions());
      if (functions_ != nullptr) functions_->end(from, counts);
      return;
    }
    case cmac::map::probe::kReportValue:
      report_value_ = value;
      return;
    default:
      return harness_.on_report(value, report_value_, from);
  }
}

void FirmwareRecorder::finish(const platform::Ending& ending) {
  critical_path_.abandon();
  const auto put = [&](ExitField field, uint32_t value) {
    events_.put(EventKind::kExit, processor_.cycle(), value, field);
  };
  if (ending.kind == platform::Ending::Kind::kExit) put(kExitStatus, ending.exit_status);
  put(kInstructionsLow, processor_.instructions());
  put(kInstructionsHigh, processor_.instructions() >> 32);
  put(kStackPeak, processor_.stack().peak());
  put(kHasLearned, has_learned_);
}

}  // namespace cmacsim::testbench
