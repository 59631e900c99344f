#include "testbench/harness/simulation.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ctime>

#include "testbench/harness/scoreboard.hpp"
#include "testbench/rtl_backend/bus_bridge.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"
#include "testbench/rtl_backend/rtl_cache.hpp"
#include "tlm/accelerator_model.hpp"
#include "tlm/waveform.hpp"

namespace cmacsim::testbench {
namespace {

// Turns what a back end does into events.
class Recorder final : public model::Observer {
 public:
  Recorder(Stage& stage, bool everything, bool operations)
      : stage_(stage),
        events_(stage.events),
        outputs_(stage.platform.accelerator.build().outputs),
        everything_(everything),
        operations_(everything || operations) {
    stage.platform.accelerator.observe(this, everything);
    if (!everything) return;
    stage.platform.dma.on_sample_beat = [this](model::Cycle cycle) {
      events_.put(EventKind::kSampleBeat, cycle);
    };
    stage.platform.dma.on_result = [this](model::Cycle cycle, const int32_t* outputs, bool last) {
      for (uint32_t output = 0; output < outputs_; ++output) {
        events_.put(EventKind::kStreamResult, cycle, outputs[output], output, last);
      }
    };
  }

  void on_access(const model::Access& access, model::Cycle completed) override {
    put_access(events_, access, completed);
  }

  void on_operation(const model::OperationTrace& operation) override {
    if (stage_.on_operation) stage_.on_operation(operation);
    if (!operations_) return;
    events_.put(EventKind::kAccepted, operation.accepted, operation.command);
    events_.put(EventKind::kStarted, operation.started);
    for (uint32_t output = 0; output < outputs_; ++output) {
      events_.put(EventKind::kResult, operation.ended, operation.results[output], output);
    }
  }

  void on_interrupt(bool level, model::Cycle from) override {
    if (everything_) events_.put(EventKind::kInterrupt, from, level);
  }

 private:
  Stage& stage_;
  EventWriter& events_;
  uint32_t outputs_;
  bool everything_;
  bool operations_;
};

std::unique_ptr<model::Accelerator> make_accelerator(const core::Design& design,
                                                     const SimulationOptions& options,
                                                     const Software& software, Side side,
                                                     const std::filesystem::path& rtl) {
  // Every result is in cycles, so the kernel's 64 bits of time need not go on a slow clock.
  const sc_core::sc_time period(1, sc_core::SC_NS);
  if (side == Side::kModel) {
    return std::make_unique<model::AcceleratorModel>(
        "accelerator", design.build, period,
        design.build.frozen ? design.networks.data() : nullptr);
  }
  std::unique_ptr<Pins> pins = rtl_pins(design, options, rtl);
  if (software.wrap_pins) pins = software.wrap_pins(std::move(pins));
  return std::make_unique<RtlAccelerator>("accelerator", design.build, period, std::move(pins));
}

// The body of a back end's process.
void run_back_end(const core::Design& design, const SimulationOptions& options,
                  const Software& software, Side side, const std::filesystem::path& rtl,
                  const ChildProcess::Send& send) {
  EventWriter events(send);
  const auto accelerator = make_accelerator(design, options, software, side, rtl);
  accelerator->leave_time_to_initiator();
  accelerator->silence_refusals();
  platform::Platform platform(
      "platform", *accelerator,
      {software.ram_bytes, options.bus_wait_states, options.stream_stall_percent});
  Stage stage{platform, events, (side == Side::kRtl) == options.reports_rtl(),
              options.on_milestone};
  const Recorder recorder(stage, options.backend == Backend::kBoth, software.wants_operations);
  std::optional<model::Waveform> waveform;
  if (side == Side::kModel && !options.model_waveform.empty()) {
    const sc_core::sc_time period(1 / options.clock_mhz, sc_core::SC_US);
    waveform.emplace(options.model_waveform, *accelerator, period);
  }
  const std::clock_t began = std::clock();
  const model::Cycle cycles = software.run(stage);
  const uint64_t microseconds = (std::clock() - began) * (1e6 / CLOCKS_PER_SEC);
  if (waveform) waveform->close();
  events.put(EventKind::kEnd, cycles, microseconds, microseconds >> 32);
}

// One side of the comparison, as this process follows it.
struct SideRun {
  Side side;
  std::unique_ptr<ChildProcess> process;
  std::optional<double>& seconds;
  std::string failure{};
  std::string text{};
  uint64_t cycles = 0;
};

// Reads one message. False at the end.
bool pump(SideRun& run, Scoreboard* scoreboard, const Software* listener) {
  const std::optional<Message> message = run.process->receive();
  if (!message) return false;
  if (message->kind != EventWriter::kEvents) {
    (message->kind == Message::kFailure ? run.failure : run.text) += message->bytes;
    return true;
  }
  const auto* events = reinterpret_cast<const Event*>(message->bytes.data());
  const Event* end = events + message->bytes.size() / sizeof(Event);
  for (const Event* event = events; event != end; ++event) {
    if (scoreboard != nullptr) scoreboard->add(run.side, *event);
    if (listener != nullptr && listener->on_event) listener->on_event(*event);
    if (event->kind == EventKind::kEnd) {
      run.cycles = event->cycle;
      run.seconds = (uint64_t{event->tag} << 32 | event->value) * 1e-6;
    }
  }
  return true;
}

}  // namespace

std::unique_ptr<Pins> rtl_pins(const core::Design& design, const SimulationOptions& options,
                               const std::filesystem::path& rtl) {
  const PinsSettings settings{options.waveform.empty() ? nullptr : options.waveform.c_str(),
                              static_cast<uint64_t>(std::llround(1e6 / options.clock_mhz)),
                              options.waveform_from,
                              options.waveform_until + RtlAccelerator::kResetCycles,
                              options.power_up_seed,
                              options.coverage.c_str()};
  std::unique_ptr<Pins> pins = options.make_pins
                                   ? options.make_pins()
                                   : std::unique_ptr<Pins>(load_rtl_library(rtl)(&settings));
  if (const auto bus = static_cast<cmac::BusKind>(design.build.bus);
      bus != cmac::BusKind::kAxi4Lite) {
    pins = std::make_unique<BusBridge>(std::move(pins), bus);
  }
  return pins;
}

void require_ok(cmac::Status status) {
  if (status == cmac::Status::kOk) return;
  throw std::runtime_error(
      fmt::format("the driver stopped: {}", cmac::kStatusNames[static_cast<int>(status)]));
}

SimulationResult simulate(const core::Design& design, const SimulationOptions& options,
                          const Software& software) {
  SimulationResult result;
  std::vector<SideRun> runs;
  const bool verilates = options.backend != Backend::kTlm && !options.make_pins;
  const auto rtl = verilates ? rtl_library(design, options) : "";
  const auto start = [&](Side side, auto& seconds) {
    // A deep pipe lets the two back ends run side by side, seldom waiting for the reader.
    constexpr int kPipeBytes = 1 << 20;
    const auto work = [&](const auto& send) {
      run_back_end(design, options, software, side, rtl, send);
    };
    runs.push_back({side, std::make_unique<ChildProcess>(work, kPipeBytes), seconds});
  };
  if (options.backend != Backend::kRtl) start(Side::kModel, result.tlm_seconds);
  if (options.backend != Backend::kTlm) start(Side::kRtl, result.rtl_seconds);

  std::optional<Scoreboard> scoreboard;
  if (runs.size() == 2) scoreboard.emplace(design.build, options.values_only);
  const SideRun& reported = options.reports_rtl() ? runs.back() : runs.front();
  bool stopped = false;
  for (size_t running = runs.size(); running != 0;) {
    stopped = options.stop_at_mismatch && scoreboard && scoreboard->has_mismatch();
    if (stopped) break;
    const bool reads_second =
        running == 2 ? scoreboard->behind() == Side::kRtl : runs.front().process == nullptr;
    SideRun& run = runs[reads_second];
    const Software* listener = &run == &reported ? &software : nullptr;
    if (pump(run, scoreboard ? &*scoreboard : nullptr, listener)) continue;
    if (scoreboard) scoreboard->close(run.side);
    run.process->wait();
    run.process.reset();
    --running;
  }

  if (scoreboard) result.comparison = scoreboard->result();
  result.cycles = reported.cycles;
  result.text = reported.text;
  for (const SideRun& run : runs) {
    const bool ran_well = run.seconds || (stopped && run.process != nullptr);
    if (!result.failure.empty() || (ran_well && run.failure.empty())) continue;
    result.failure = fmt::format("on the {}, {}", run.side == Side::kModel ? "model" : "RTL",
                                 run.failure.empty() ? "the simulation crashed" : run.failure);
  }
  return result;
}

}  // namespace cmacsim::testbench
