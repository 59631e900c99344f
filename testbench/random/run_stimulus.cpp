#include "testbench/random/run_stimulus.hpp"

#include <boost/interprocess/anonymous_shared_memory.hpp>

#include "testbench/random/pin_monitor.hpp"
#include "testbench/random/platform_host.hpp"
#include "testbench/random/protocol_checker.hpp"
#include "testbench/random/random_software.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"

namespace cmacsim::testbench {
namespace {

// Lends the RTL to another platform, and cuts that off in the middle of whatever it is doing.
class LentPins final : public Pins {
 public:
  struct CutOff : std::runtime_error {
    CutOff() : std::runtime_error("hard reset") {}
  };

  explicit LentPins(Pins& pins) : pins_(pins) {}
  void cut_off_after(uint64_t cycles) { cycles_left_ = cycles; }

  void tick(const InputPins& in, OutputPins& out) override {
    if (cycles_left_-- == 0) throw CutOff();
    pins_.tick(in, out);
  }

 private:
  Pins& pins_;
  uint64_t cycles_left_ = UINT64_MAX;
};

// One back end's run. The members that lead to pins stay null on the model.
class StimulusRun {
 public:
  StimulusRun(const core::Design& design, const Stimulus& stimulus, BinHits& bins)
      : design_(design), stimulus_(stimulus), bins_(bins) {}

  std::unique_ptr<Pins> wrap(std::unique_ptr<Pins> pins) {
    auto monitor = std::make_unique<PinMonitor>(
        std::make_unique<ProtocolChecker>(std::move(pins), design_.build), design_.build, bins_);
    monitor_ = monitor.get();
    if (!drives_pins()) return monitor;
    auto manager = std::make_unique<AxiManager>(std::move(monitor));
    manager_ = manager.get();
    return manager;
  }

  model::Cycle run(Stage& stage) {
    platform::HostCpu cpu("cpu", stage.platform, [&](platform::HostCpu& running) {
      if (has_earlier_life()) sc_core::wait(sc_core::SC_ZERO_TIME);
      PlatformHost host(running, stage.platform, drives_pins(), manager_, &stage.events);
      RandomSoftware(host, design_, stimulus_).run();
    });
    if (has_earlier_life()) return run_after_earlier_life(cpu, stage.platform.accelerator);
    return cpu.run();
  }

 private:
  bool drives_pins() const {
    return stimulus_.traffic == Traffic::kPins || stimulus_.traffic == Traffic::kReset;
  }
  bool has_earlier_life() const { return stimulus_.traffic == Traffic::kReset && manager_; }

  // The RTL first serves other software, while `cpu` waits a delta cycle. The model has no such
  // past, so anything that outlives the reset is a mismatch.
  model::Cycle run_after_earlier_life(platform::HostCpu& cpu, const model::Accelerator& later) {
    constexpr uint32_t kStallPercent = 50;
    auto lent = std::make_unique<LentPins>(*manager_);
    LentPins& pins = *lent;
    RtlAccelerator accelerator("earlier", design_.build, later.clock().time_of(1), std::move(lent));
    accelerator.leave_time_to_initiator();
    platform::Platform platform("earlier_platform", accelerator,
                                {Host::kRamBytes, 0, kStallPercent});
    platform::HostCpu earlier("earlier_cpu", platform, [&](platform::HostCpu& running) {
      Dice dice(~stimulus_.seed);
      const Stimulus other{dice.next()};
      PlatformHost host(running, platform, true, manager_, nullptr);
      RandomSoftware software(host, design_, other);
      software.begin();
      const uint64_t warm_up = dice.between(1, 12);
      for (uint64_t action = 1;; ++action) {
        if (action == warm_up) pins.cut_off_after(dice.below(dice.pick({100, 1000})));
        software.act(action);
      }
    });
    try {
      earlier.run();
    } catch (const LentPins::CutOff&) {
      monitor_->count_from_next_reset();
      manager_->abandon();
      return cpu.run();
    }
    throw std::logic_error("the software before a hard reset never ends by itself");
  }

  const core::Design& design_;
  const Stimulus& stimulus_;
  BinHits& bins_;
  PinMonitor* monitor_ = nullptr;
  AxiManager* manager_ = nullptr;
};

void add_to_tally(const Event& event, StimulusTally& tally) {
  if (event.kind == EventKind::kAccepted) {
    ++tally.operations;
    tally.learning += cmac::field::kCommandKind.get(event.value) != 0;
  } else if (event.kind == EventKind::kAccess) {
    ++tally.accesses;
    tally.refusals += (event.flags & Event::kRefused) != 0;
    tally.full_queue_polls += event.flags == 0 && event.tag == cmac::reg::kStatus &&
                              !cmac::field::kStatusCommandReady.get(event.value);
  } else if (event.kind == EventKind::kInterrupt) {
    tally.interrupts += event.value;
  }
}

}  // namespace

StimulusResult run_stimulus(const core::Design& design, const Stimulus& stimulus,
                            const SimulationOptions& options,
                            const std::function<void(const Event&)>& on_event) {
  // The RTL's process counts, and this one reads.
  const auto shared = boost::interprocess::anonymous_shared_memory(sizeof(BinHits));
  BinHits& bins = *new (shared.get_address()) BinHits{};
  StimulusRun run(design, stimulus, bins);
  StimulusResult result;
  Software software;
  software.ram_bytes = Host::kRamBytes;
  software.wrap_pins = [&](std::unique_ptr<Pins> pins) { return run.wrap(std::move(pins)); };
  software.run = [&](Stage& stage) { return run.run(stage); };
  software.on_event = [&](const Event& event) {
    add_to_tally(event, result.tally);
    if (on_event) on_event(event);
  };
  result.simulation = simulate(design, options, software);
  result.bins = bins;
  return result;
}

}  // namespace cmacsim::testbench
