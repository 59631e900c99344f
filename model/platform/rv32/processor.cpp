#include "rv32/processor.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace cmacsim::rv32 {
namespace {

/// High enough for a handler that retries a faulting access a few times.
constexpr unsigned kFaultLoopLength = 1000;

Ram validated(Ram ram) {
  if (ram.size == 0 || ram.size % 4 != 0 || ram.size > Processor::kMaxRamSize) {
    throw std::invalid_argument(
        fmt::format("RAM of {} bytes: give a multiple of 4, from 4 to {} bytes", ram.size,
                    Processor::kMaxRamSize));
  }
  return ram;
}

}  // namespace

Processor::Processor(Ram ram, Devices& devices, const Timing& timing)
    : ram_(validated(ram)),
      devices_(devices),
      costs_(timing, ram),
      prefetcher_(timing.instruction_wait_states),
      code_(ram.size),
      guards_(ram.size) {
  update_direct_access();
}

Stop Processor::run(std::uint64_t until_cycle) {
  if (crash_) return Stop::kCrashed;
  stop_ = Stop::kPaused;
  until_ = until_cycle;
  while (now_.cycle < until_) {
    if (asleep()) {
      sleep_cycles_ += until_ - now_.cycle;
      now_.cycle = until_;
      break;
    }
    if (std::exchange(asleep_, false)) {
      drained_at_ = now_.cycle += costs_.waking();
    } else if (const auto interrupt = csrs_.due_interrupt()) {
      take_trap(*interrupt, 0);
      if (!crash_) wait_for_fetch(true);
    } else if (traces_ || costs_.needs_prefetcher()) {
      step();
    } else {
      // This bounds the host's stack in a build that does not turn tail calls into jumps.
      constexpr std::uint64_t kLongestChain = 1024;
      execute(kLongestChain);
    }
  }
  return stop_;
}

void Processor::step() {
  const std::uint64_t began = now_.cycle;
  const std::uint32_t pc = pc_;
  const Instruction instruction = ram_.contains(pc, 2) ? current() : Instruction{};
  if (traces_) devices_.instruction_starts(began);
  execute(1);
  const bool refetches =
      is_within(instruction.op, Op::kJal, Op::kMret) || instruction.op == Op::kFenceI;
  if (now_.cycle != began) wait_for_fetch(refetches || pc_ != pc + instruction.length);
}

void Processor::wait_for_fetch(bool after_jump) {
  if (!costs_.needs_prefetcher()) return;
  const unsigned length = ram_.contains(pc_, 1) && is_compressed(*ram_.at(pc_)) ? 2 : 4;
  const bool is_drained = drained_at_ == now_.cycle;
  now_.cycle = prefetcher_.start(now_.cycle, pc_, length, after_jump);
  if (is_drained) drained_at_ = now_.cycle;
}

void Processor::set_interrupt(Interrupt line, bool level) {
  csrs_.set_line(line, level);
  limit_ = 0;
}

void Processor::set_pc(std::uint32_t pc) {
  if (pc == pc_) return;
  pc_ = pc & ~1U;
  asleep_ = false;
  unresolved_faults_ = 0;
  crash_.reset();
}

void Processor::set_breakpoint(std::uint32_t address, bool present) {
  if (present) {
    breakpoints_.insert(address);
  } else {
    breakpoints_.erase(address);
  }
  code_.invalidate({address, 1});
}

void Processor::halt(Stop reason) {
  stop_ = reason;
  end_run();
}

void Processor::decode_into_cache() {
  Instruction instruction = fetch(ram_, pc_);
  if (breakpoints_.count(pc_) != 0) instruction.op = Op::kDebuggerBreakpoint;
  costs_.price(instruction, pc_);
  code_.insert(pc_, stack_.active() ? with_stack_check(instruction) : instruction);
  guards_.set({pc_, instruction.length}, StoreGuards::kCode, true);
}

/// Only instructions that can deepen the stack pay for the check.
Instruction Processor::with_stack_check(Instruction instruction) const {
  constexpr unsigned kSp = kStackPointerRegister;
  if (instruction.rd != kSp) return instruction;
  if (instruction.op == Op::kAdd && instruction.rs2 == kSp) {
    std::swap(instruction.rs1, instruction.rs2);
  }
  if (instruction.rs1 != kSp) return instruction;
  if (instruction.op == Op::kAdd || instruction.op == Op::kSub) {
    instruction.op = instruction.op == Op::kAdd ? Op::kAddToStackPointer : Op::kSubFromStackPointer;
    instruction.immediate = 0;
  } else if (instruction.op == Op::kAddi && static_cast<std::int32_t>(instruction.immediate) < 0) {
    // `la sp, address` ends in an addi too, after an auipc or a lui that may land anywhere near.
    const Instruction before = fetch(ram_, pc_ - 4);
    const bool is_upper_half =
        before.op == Op::kAuipc || (before.op == Op::kAddi && before.rs1 == 0);
    if (is_upper_half && before.rd == kSp && before.length == 4) return instruction;
    instruction.op = Op::kAddToStackPointer;
    instruction.rs2 = 0;
  }
  return instruction;
}

void Processor::overflow_stack(std::uint32_t wanted_sp) {
  const Trap trap{Cause::kStoreFault, pc_, wanted_sp};
  crash_ = Crash{Crash::Kind::kStackOverflow, trap, call_chain(), trap};
  halt(Stop::kCrashed);
}

void Processor::execute_rare(Instruction instruction) {
  switch (instruction.op) {
    case Op::kUndecoded:
      return decode_into_cache();
    case Op::kDebuggerBreakpoint:
      return halt(Stop::kBreakpoint);
    case Op::kIllegal:
      return take_trap(Cause::kIllegalInstruction, instruction.immediate);
    case Op::kFetchFault:
      return take_trap(Cause::kFetchFault, instruction.immediate);
    case Op::kEcall:
      return take_trap(Cause::kEnvironmentCall, 0);
    case Op::kEbreak:
      return take_trap(Cause::kBreakpoint, pc_);
    case Op::kLr:
    case Op::kSc:
    case Op::kAmo:
      return execute_atomic(instruction);
    case Op::kFence:
      return retire(instruction);
    case Op::kFenceI:
      code_.invalidate({kRamBase, ram_.size});
      return retire(instruction);
    case Op::kWfi:
      asleep_ = true;
      return retire(instruction);
    case Op::kMret:
      retire(instruction);
      pc_ = csrs_.leave_trap();
      drained_at_ = now_.cycle += costs_.straddle(pc_);
      reserved_.reset();
      calls_.leave_trap();
      devices_.trap_left(now_.cycle);
      if (pc_ != fault_loop_.last_trap.pc) unresolved_faults_ = 0;
      return;
    default:
      return execute_csr(instruction);
  }
}

void Processor::execute_csr(const Instruction& instruction) {
  const Op op = instruction.op;
  const unsigned number = field(instruction.immediate, 31, 20);
  const std::uint32_t operand = op >= Op::kCsrrwi ? instruction.rs1 : x_[instruction.rs1];
  const bool replaces = op == Op::kCsrrw || op == Op::kCsrrwi;
  const bool sets = op == Op::kCsrrs || op == Op::kCsrrsi;

  if (number == kMip) devices_.refresh_interrupts(now_.cycle);
  const auto old = csrs_.read(number, now_);
  if (!old) return take_trap(Cause::kIllegalInstruction, instruction.immediate);

  if (replaces || instruction.rs1 != 0) {
    const std::uint32_t value = replaces ? operand : sets ? *old | operand : *old & ~operand;
    const Progress next{now_.cycle + instruction.cycles, now_.instructions + 1};
    if (!csrs_.write(number, value, now_, next)) {
      return take_trap(Cause::kIllegalInstruction, instruction.immediate);
    }
    if (number == kMie) end_run();
  }
  x_[instruction.rd] = *old;
  retire(instruction);
}

/// Start-up code parks the traps that it does not expect in a jump to itself, either at the vector
/// or one jump from it.
bool Processor::is_handler(std::uint32_t address) const {
  for (int jumps = 0; jumps < 2; ++jumps) {
    const Instruction first = fetch(ram_, address);
    if (first.op != Op::kJal) return first.op != Op::kFetchFault;
    if (first.immediate == 0) return false;
    address += first.immediate;
  }
  return true;
}

void Processor::take_trap(Cause cause, std::uint32_t value) {
  const Trap trap{cause, pc_, value};
  const std::uint32_t handler = csrs_.handler(cause);
  if (!is_handler(handler)) {
    crash_ = Crash{Crash::Kind::kNoHandler, trap, call_chain(), trap};
  } else if (!is_interrupt(cause)) {
    if (unresolved_faults_++ == 0) fault_loop_ = {Crash::Kind::kFaultLoop, trap, call_chain(), {}};
    fault_loop_.last_trap = trap;
    if (unresolved_faults_ >= kFaultLoopLength) crash_ = fault_loop_;
  }
  if (crash_) return halt(Stop::kCrashed);

  csrs_.enter_trap(trap);
  calls_.enter_trap(pc_);
  devices_.trap_entered(cause, now_.cycle);
  pc_ = handler;
  now_.cycle +=
      costs_.trap(is_interrupt(cause) && drained_at_ == now_.cycle) + costs_.straddle(pc_);
}

}  // namespace cmacsim::rv32
