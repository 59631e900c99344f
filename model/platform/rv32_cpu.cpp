#include "platform/rv32_cpu.hpp"

#include <cmath>

namespace cmacsim::platform {

using rv32::Interrupt;

Rv32Cpu::Rv32Cpu(const sc_core::sc_module_name& name, Platform& platform,
                 const rv32::ElfFile& firmware, const Rv32Settings& settings)
    : sc_module(name),
      timer("timer", platform.accelerator.clock()),
      uart("uart", platform.accelerator.clock()),
      platform_(platform),
      clock_(platform.accelerator.clock()),
      settings_(settings),
      processor_({platform.ram.data(), platform.ram.size()}, *this, settings.timing),
      tohost_(firmware.symbol("tohost")),
      probe_(firmware.symbol("cmacsim_probe")) {
  firmware.load(processor_.ram());
  processor_.set_pc(firmware.entry());
  if (const auto stack = firmware.stack()) processor_.watch_stack(*stack);
  if (const auto stores = firmware.tohost()) processor_.route(*stores);
  if (probe_) processor_.route({*probe_, rv32::Access::kWrite});

  socket_.bind(platform.bus.socket);
  platform.bus.attach(timer.socket, cmac::map::kTimer, cmac::map::kDeviceSize);
  platform.bus.attach(uart.socket, cmac::map::kUartData, cmac::map::kDeviceSize);
  timer.on_time_set = [this](uint64_t offset) { processor_.set_time_offset(offset); };
  connect(Interrupt::kTimer, [this](Cycle cycle) { return timer.timer_line(cycle); });
  connect(Interrupt::kSoftware, [this](Cycle) { return timer.software_line(); });
  connect(Interrupt::kExternal, [&platform](Cycle cycle) {
    platform.accelerator.advance_to(cycle);
    const Cycle next = platform.accelerator.next_event_cycle();
    return LineState{platform.interrupt(), next};
  });
  schedule_background_interrupt();

  constexpr size_t kStackBytes = 1 << 20;
  SC_THREAD(thread);
  set_stack_size(kStackBytes);
}

Ending Rv32Cpu::run(CpuObserver& observer, rv32::GdbServer* debugger) {
  observer_ = &observer;
  debugger_ = debugger;
  sc_core::sc_start();
  if (ending_) return *ending_;
  const std::optional<rv32::Crash>& crash = processor_.crash();
  // Without a crash, a device has stopped the kernel.
  return crash ? Ending{Ending::Kind::kCrash, crash->call_chain}
               : Ending{Ending::Kind::kKilled, processor_.call_chain()};
}

void Rv32Cpu::thread() {
  try {
    if (debugger_ != nullptr && debugger_->serve(*this) == rv32::DebugOutcome::kKilled &&
        !finished()) {
      end(Ending::Kind::kKilled);
    }
    while (!finished()) turn(model::kNever);
    if (after_exit && exit_status() == 0) after_exit();
    platform_.accelerator.finish(std::max(processor_.cycle(), bus_free_from_));
  } catch (const std::runtime_error& error) {
    ending_ = Ending{Ending::Kind::kDeviceFailure, processor_.call_chain()};
    ending_->failure = error.what();
  }
  sc_core::sc_pause();
}

rv32::Stop Rv32Cpu::turn(Cycle until) {
  if (processor_.cycle() >= settings_.cycle_limit) {
    give_up();
    return rv32::Stop::kPaused;
  }
  if (processor_.cycle() >= next_sync_) {
    platform_.accelerator.advance_to(processor_.cycle());
    wait(clock_.time_of(processor_.cycle()) - sc_core::sc_time_stamp());
    next_sync_ = processor_.cycle() + settings_.quantum;
  }
  return run_slice(std::min({until, next_sync_, settings_.cycle_limit}));
}

rv32::Stop Rv32Cpu::run_slice(Cycle until) {
  if (processor_.cycle() >= background_due_) until += take_background_interrupt();
  const Cycle now = processor_.cycle();
  // While interrupts are off, one that is due waits for the first instruction after them.
  until = std::min({until, set_lines(now, false), std::max(background_due_, now + 1)});
  const uint64_t slept_before = processor_.sleep_cycles();
  executing_from_ = now;
  const rv32::Stop stop = processor_.run(until);
  const Cycle fell_asleep = processor_.cycle() - (processor_.sleep_cycles() - slept_before);
  note_execution(fell_asleep);
  note(Activity::kAsleep, fell_asleep, processor_.cycle());
  return stop;
}

// Returns the first cycle in which one of the lines may change.
Cycle Rv32Cpu::set_lines(Cycle cycle, bool disabled_too) {
  Cycle next = model::kNever;
  bool follows = false;
  for (const Interrupt line : {Interrupt::kSoftware, Interrupt::kTimer, Interrupt::kExternal}) {
    follows |= processor_.interrupt_enabled(line);
    if (!disabled_too && !processor_.interrupt_enabled(line)) continue;
    bool level = false;
    for (const Source& source : sources_) {
      if (source.line != line) continue;
      const LineState state = source.state(cycle);
      level |= state.level;
      next = std::min(next, state.holds_until);
    }
    processor_.set_interrupt(line, level);
  }
  follows_lines_ = follows;
  return std::max(next, cycle + 1);
}

void Rv32Cpu::schedule_background_interrupt() {
  if (settings_.background_gap == 0) return;
  // Unlike the library's distributions, this gives the same gaps everywhere.
  const double uniform = std::ldexp(background_random_() >> 11, -53);
  background_due_ =
      processor_.cycle() + 1 + static_cast<Cycle>(-std::log1p(-uniform) * settings_.background_gap);
}

// Returns the cycles taken. The lines go first, so that sleep is judged as of this cycle.
Cycle Rv32Cpu::take_background_interrupt() {
  const Cycle from = processor_.cycle();
  set_lines(from, false);
  if (!processor_.interrupts_on() && !processor_.asleep()) return 0;
  processor_.hold(settings_.background_cycles);
  note(Activity::kInterrupted, from, from + settings_.background_cycles);
  schedule_background_interrupt();
  return settings_.background_cycles;
}

// Runs on a little, to end at the instruction that is waiting and not somewhere near it.
void Rv32Cpu::give_up() {
  constexpr unsigned kLongestLoop = 10'000;
  const BusAccess poll = last_read_;
  const bool may_poll = poll.ended != 0 && processor_.cycle() - poll.ended < kLongestLoop;
  const auto polls = [&] { return may_poll && processor_.pc() == poll.pc; };
  for (unsigned step = 0; step < kLongestLoop && !processor_.asleep() && !polls(); ++step) {
    if (!may_poll && handler_depth_ == 0) break;
    run_slice(processor_.cycle() + 1);
    if (finished()) return;
  }
  Ending ending{Ending::Kind::kHangLooping, processor_.call_chain()};
  if (processor_.asleep()) {
    constexpr uint32_t kWfiBytes = 4;
    ending.kind = Ending::Kind::kHangAsleep;
    ending.call_chain.front() -= kWfiBytes;
  } else if (polls()) {
    ending.kind = Ending::Kind::kHangPolling;
    ending.access = last_read_;
  }
  ending_ = ending;
  read_accelerator_state();
}

void Rv32Cpu::note(Activity activity, Cycle from, Cycle until, uint32_t address) {
  if (from >= until) return;
  observer_->on_activity(foreign_depth_ != 0 ? Activity::kInterrupted : activity, from, until,
                         address);
}

void Rv32Cpu::note_execution(Cycle until) {
  note(Activity::kExecuting, executing_from_, until);
  executing_from_ = until;
}

void Rv32Cpu::trap_entered(rv32::Cause cause, uint64_t cycle) {
  note_execution(cycle);
  ++handler_depth_;
  const bool is_accelerators = cause == rv32::Cause::kExternalInterrupt && platform_.interrupt();
  if (rv32::is_interrupt(cause) && !is_accelerators && foreign_depth_ == 0) {
    foreign_depth_ = handler_depth_;
  }
}

void Rv32Cpu::trap_left(uint64_t cycle) {
  note_execution(cycle);
  if (handler_depth_ == foreign_depth_) foreign_depth_ = 0;
  if (handler_depth_ != 0) --handler_depth_;
}

rv32::Stop Rv32Cpu::advance(uint64_t until_cycle) {
  const rv32::Stop stop = turn(until_cycle);
  // The debugger may now look at mip, and at what the DMA has written.
  set_lines(processor_.cycle(), true);
  return stop;
}

std::optional<uint32_t> Rv32Cpu::exit_status() const {
  // A refusal is also an access fault, at which the debugger should stop first.
  if (!ending_ || processor_.crash()) return std::nullopt;
  return ending_->kind == Ending::Kind::kExit ? ending_->exit_status : 1;
}

}  // namespace cmacsim::platform
