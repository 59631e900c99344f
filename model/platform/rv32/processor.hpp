#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "rv32/call_chain.hpp"
#include "rv32/code_cache.hpp"
#include "rv32/costs.hpp"
#include "rv32/csr_file.hpp"
#include "rv32/devices.hpp"
#include "rv32/memory.hpp"
#include "rv32/prefetcher.hpp"
#include "rv32/stack_watch.hpp"
#include "rv32/store_guards.hpp"
#include "rv32/trap.hpp"

namespace cmacsim::rv32 {

enum class Stop : std::uint8_t {
  kPaused,      ///< the cycle was reached, end_run() was called, or firmware wrote mie
  kBreakpoint,  ///< before the instruction at pc()
  kWatchpoint,  ///< before the access; see watchpoint_hit()
  kCrashed,     ///< see crash()
};

/// An RV32IMAC + Zicsr + Zifencei hart in machine mode. Its owner drives it like this:
///
///     while (!finished) {
///       devices.advance_to(processor.cycle());
///       processor.set_interrupt(line, level);  // for each line
///       stop = processor.run(std::min(devices.next_event_cycle(), cycle_limit));
///     }
///
/// Ending a run earlier than that, at any cycle, changes no result and no time.
class Processor {
 public:
  static constexpr std::uint32_t kMaxRamSize = 1U << 30;

  /// Starts at kRamBase on cycle 0. Throws std::invalid_argument for a bad timing, or a RAM size
  /// that is not a multiple of 4 from 4 to kMaxRamSize.
  Processor(Ram ram, Devices& devices, const Timing& timing = {});

  /// Runs each instruction, and takes each interrupt, that starts before `until_cycle`; cycle()
  /// may end up beyond it. So run(cycle() + 1) is a single step. Asleep in wfi, the processor
  /// moves straight to `until_cycle`.
  Stop run(std::uint64_t until_cycle);
  /// From a device access: makes run() return after the current instruction.
  void end_run() { until_ = limit_ = 0; }

  /// Between runs: lets cycles pass in which the processor is busy with something else.
  void hold(std::uint64_t cycles) { now_.cycle += cycles; }

  /// Has the devices told of each instruction from the next on, which is several times slower.
  void trace(bool on) {
    traces_ = on;
    limit_ = 0;
  }
  /// What the `time` CSR is ahead of cycle().
  void set_time_offset(std::uint64_t cycles) { csrs_.set_time_offset(cycles); }

  /// mstatus.MIE
  bool interrupts_on() const { return csrs_.interrupts_on(); }
  void set_interrupt(Interrupt line, bool level);
  /// Whether mie lets the line wake or interrupt the processor. It is constant within a run.
  bool interrupt_enabled(Interrupt line) const { return csrs_.enabled(line); }
  bool asleep() const { return asleep_ && !csrs_.wakes(); }

  /// Sends these loads or stores of RAM to the devices, which then read or write the bytes
  /// themselves. A misaligned one arrives byte by byte. Fetches are never routed.
  void route(const AccessFilter& filter) { add_filter(routes_, filter); }
  void unroute(const AccessFilter& filter) { remove_filter(routes_, filter); }
  /// Tells the processor that something else, such as a DMA, has written RAM that may hold code.
  void ram_changed(AddressRange range) { code_.invalidate(range); }

  /// Before the first run: makes an instruction that would overflow this stack a crash.
  void watch_stack(AddressRange stack) { stack_ = StackWatch(stack); }
  const StackWatch& stack() const { return stack_; }

  /// During a device access these describe the instruction that makes it; else the next one.
  std::uint32_t pc() const { return pc_; }
  std::uint64_t cycle() const { return now_.cycle; }
  std::uint64_t instructions() const { return now_.instructions; }
  /// pc(), then the address of each call or trapped instruction in progress, innermost first.
  std::vector<std::uint32_t> call_chain() const { return calls_.from(pc_); }
  /// It changes with each call and each return.
  unsigned call_depth() const { return calls_.depth(); }
  /// During an access to routed RAM: when the next instruction would start.
  std::uint64_t end_of_instruction() const { return now_.cycle + current().cycles; }

  /// Of cycle(): what devices added to their loads and stores, and the time asleep.
  std::uint64_t stall_cycles() const { return stall_cycles_; }
  std::uint64_t sleep_cycles() const { return sleep_cycles_; }

  /// After a crash, the registers and pc() are as they were before the last trap.
  const std::optional<Crash>& crash() const { return crash_; }

  // For loaders and debuggers, between runs. None of these takes a cycle.
  Ram ram() const { return ram_; }
  /// A new pc ends a sleep or a crash.
  void set_pc(std::uint32_t pc);
  std::uint32_t x(unsigned index) const { return x_.at(index); }
  void set_x(unsigned index, std::uint32_t value) { x_.at(index) = index == 0 ? 0 : value; }
  std::optional<std::uint32_t> csr(unsigned number) const { return csrs_.read(number, now_); }
  bool set_csr(unsigned number, std::uint32_t value) {
    return csrs_.write(number, value, now_, now_);
  }
  /// Breakpoints and watchpoints leave RAM as it is, and stop every run until they are removed.
  void set_breakpoint(std::uint32_t address, bool present);
  void watch(const AccessFilter& filter) { add_filter(watchpoints_, filter); }
  void unwatch(const AccessFilter& filter) { remove_filter(watchpoints_, filter); }
  const AccessFilter& watchpoint_hit() const { return watchpoint_hit_; }

 private:
  using Filters = std::vector<AccessFilter>;

  // execute.cpp: the common instructions.
  struct Interpreter;
  void execute(std::uint64_t most_cycles);

  // memory_access.cpp: loads and stores that cannot simply use the pointer to RAM.
  /// False if a watchpoint or a trap stops the access.
  bool admit(Access kind, AddressRange range);
  /// Of RAM.
  Response access(Access kind, AddressRange range, std::uint32_t data);
  Response access_device(Access kind, AddressRange range, std::uint32_t data) {
    if (kind == Access::kRead) return devices_.read(range.address, range.size, now_.cycle);
    return devices_.write(range.address, range.size, field(data, 8 * range.size - 1, 0),
                          now_.cycle);
  }
  void add_filter(Filters& filters, const AccessFilter& filter);
  void remove_filter(Filters& filters, const AccessFilter& filter);
  void update_direct_access();

  // atomics.cpp
  void execute_atomic(const Instruction& instruction);

  // processor.cpp: the rare instructions, and traps.
  const Instruction& current() const { return code_.slots()[(pc_ - kRamBase) / 2]; }
  void step();
  void wait_for_fetch(bool after_jump);
  void execute_rare(Instruction instruction);
  void execute_csr(const Instruction& instruction);
  void decode_into_cache();
  Instruction with_stack_check(Instruction instruction) const;
  void overflow_stack(std::uint32_t wanted_sp);
  void retire(const Instruction& instruction) {
    pc_ += instruction.length;
    now_.cycle += instruction.cycles;
    ++now_.instructions;
    if (drains_pipeline(instruction)) drained_at_ = now_.cycle;
  }
  void take_trap(Cause cause, std::uint32_t value);
  bool is_handler(std::uint32_t address) const;
  void halt(Stop reason);

  std::array<std::uint32_t, kRegisters + 1> x_{};
  std::uint32_t pc_ = kRamBase;
  Progress now_;
  std::uint64_t until_ = 0;  // ends run()
  std::uint64_t limit_ = 0;  // ends execute(), so that run() looks at the lines again
  Stop stop_ = Stop::kPaused;
  bool asleep_ = false;
  bool traces_ = false;
  std::uint64_t drained_at_ = UINT64_MAX;
  std::optional<std::uint32_t> reserved_;  // by lr.w
  std::uint64_t stall_cycles_ = 0;
  std::uint64_t sleep_cycles_ = 0;

  Ram ram_;
  Devices& devices_;
  Costs costs_;
  Prefetcher prefetcher_;
  CsrFile csrs_;
  CodeCache code_;
  CallChain calls_;
  StackWatch stack_;

  StoreGuards guards_;
  std::uint32_t direct_load_end_ = 0;  // loads at offsets below this use the pointer
  Filters routes_;
  Filters watchpoints_;
  AccessFilter watchpoint_hit_;
  std::set<std::uint32_t> breakpoints_;

  unsigned unresolved_faults_ = 0;  // exceptions since a handler last got past one
  Crash fault_loop_;                // what to report if they go on
  std::optional<Crash> crash_;
};

}  // namespace cmacsim::rv32
