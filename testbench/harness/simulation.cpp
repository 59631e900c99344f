#include "testbench/harness/simulation.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <ctime>

#include "testbench/harness/scoreboard.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"
#include "testbench/rtl_backend/rtl_cache.hpp"
#include "tlm/accelerator_model.hpp"

// SystemC's library refers to this even where the program has its own main().
[[gnu::weak]] int sc_main(int, char*[]) { return EXIT_FAILURE; }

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
                                                     const Software& software,
                                                     const std::filesystem::path& rtl) {
  // Every result is in cycles, so the kernel's 64 bits of time need not go on a slow clock.
  const sc_core::sc_time period(1, sc_core::SC_NS);
  if (rtl.empty()) {
    return std::make_unique<model::AcceleratorModel>(
        "accelerator", design.build, period,
        design.build.frozen ? design.networks.data() : nullptr);
  }
  const PinsSettings settings{options.waveform.empty() ? nullptr : options.waveform.c_str(),
                              static_cast<uint64_t>(std::llround(1e6 / options.clock_mhz)),
                              options.waveform_from,
                              options.waveform_until + RtlAccelerator::kResetCycles,
                              options.power_up_seed,
                              options.coverage.c_str()};
  std::unique_ptr<Pins> pins(load_rtl_library(rtl)(&settings));
  if (software.wrap_pins) pins = software.wrap_pins(std::move(pins));
  return std::make_unique<RtlAccelerator>("accelerator", design.build, period, std::move(pins));
}

// The body of a back end's process. An empty `rtl` means the model.
void run_back_end(const core::Design& design, const SimulationOptions& options,
                  const Software& software, const std::filesystem::path& rtl, EventWriter& events) {
  const auto accelerator = make_accelerator(design, options, software, rtl);
  accelerator->leave_time_to_initiator();
  platform::Platform platform(
      "platform", *accelerator,
      {software.ram_bytes, options.bus_wait_states, options.stream_stall_percent});
  Stage stage{platform, events, rtl.empty() != options.reports_rtl()};
  const Recorder recorder(stage, options.backend == Backend::kBoth, software.wants_operations);
  const std::clock_t began = std::clock();
  const model::Cycle cycles = software.run(stage);
  const uint64_t microseconds = (std::clock() - began) * (1e6 / CLOCKS_PER_SEC);
  events.put(EventKind::kEnd, cycles, microseconds, microseconds >> 32);
}

struct BackEnd {
  Side side;
  std::unique_ptr<EventProcess> process;
  std::optional<double>& seconds;
  std::string failure{};
  uint64_t cycles = 0;
};

// Reads one block of events. False at the end.
bool pump(BackEnd& back_end, Scoreboard* scoreboard, const Software* listener) {
  const auto [events, count] = back_end.process->read();
  for (const Event* event = events; event != events + count; ++event) {
    if (scoreboard != nullptr) scoreboard->add(back_end.side, *event);
    if (listener != nullptr && listener->on_event) listener->on_event(*event);
    if (event->kind == EventKind::kFailure) back_end.failure += static_cast<char>(event->value);
    if (event->kind == EventKind::kEnd) {
      back_end.cycles = event->cycle;
      back_end.seconds = (uint64_t{event->tag} << 32 | event->value) * 1e-6;
    }
  }
  return count != 0;
}

}  // namespace

SimulationResult simulate(const core::Design& design, const SimulationOptions& options,
                          const Software& software) {
  SimulationResult result;
  std::vector<BackEnd> back_ends;
  const auto start = [&](Side side, const std::filesystem::path& rtl, auto& seconds) {
    back_ends.push_back({side, std::make_unique<EventProcess>([&](EventWriter& events) {
                           run_back_end(design, options, software, rtl, events);
                         }),
                         seconds});
  };
  const auto rtl = options.backend == Backend::kTlm ? "" : rtl_library(design, options);
  if (options.backend != Backend::kRtl) start(Side::kModel, "", result.tlm_seconds);
  if (options.backend != Backend::kTlm) start(Side::kRtl, rtl, result.rtl_seconds);

  std::optional<Scoreboard> scoreboard;
  if (back_ends.size() == 2) scoreboard.emplace(design.build, options.values_only);
  const BackEnd& reported = options.reports_rtl() ? back_ends.back() : back_ends.front();
  bool stopped = false;
  for (size_t running = back_ends.size(); running != 0;) {
    stopped = options.stop_at_mismatch && scoreboard && scoreboard->has_mismatch();
    if (stopped) break;
    const bool reads_second =
        running == 2 ? scoreboard->behind() == Side::kRtl : back_ends.front().process == nullptr;
    BackEnd& back_end = back_ends[reads_second];
    const Software* listener = &back_end == &reported ? &software : nullptr;
    if (pump(back_end, scoreboard ? &*scoreboard : nullptr, listener)) continue;
    if (scoreboard) scoreboard->close(back_end.side);
    back_end.process.reset();
    --running;
  }

  if (scoreboard) result.comparison = scoreboard->result();
  result.cycles = reported.cycles;
  for (const BackEnd& back_end : back_ends) {
    const bool ran_well = back_end.seconds || (stopped && back_end.process != nullptr);
    if (!result.failure.empty() || (ran_well && back_end.failure.empty())) continue;
    result.failure =
        fmt::format("on the {}, {}", back_end.side == Side::kModel ? "model" : "RTL",
                    back_end.failure.empty() ? "the simulation crashed" : back_end.failure);
  }
  return result;
}

}  // namespace cmacsim::testbench
