#include "rv32/csr_file.hpp"

namespace cmacsim::rv32 {
namespace {

constexpr std::uint32_t kStatusMie = 1U << 3;
constexpr std::uint32_t kStatusMpie = 1U << 7;
constexpr std::uint32_t kStatusMachineMode = 3U << 11;
constexpr std::uint32_t kIsaRv32Imac =
    1U << 30 | 1U << ('A' - 'A') | 1U << ('I' - 'A') | 1U << ('M' - 'A') | 1U << ('C' - 'A');
constexpr std::uint32_t kVectoredMode = 1;
constexpr unsigned kHighHalf = kMcycleh - kMcycle;

/// Registers that the specification requires and lets be zero.
bool is_hardwired_zero(unsigned csr) {
  const auto is_event_counter = [csr](unsigned base) { return csr >= base + 3 && csr < base + 32; };
  return csr == kMstatush || csr == kMcountinhibit || (csr >= kMvendorid && csr <= kMconfigptr) ||
         is_event_counter(kMcycle) || is_event_counter(kMcycleh) ||
         is_event_counter(kMcountinhibit);
}

std::uint32_t counter_half(unsigned csr, std::uint64_t counter) {
  return static_cast<std::uint32_t>((csr & kHighHalf) != 0 ? counter >> 32 : counter);
}

std::uint64_t with_counter_half(unsigned csr, std::uint64_t counter, std::uint64_t value) {
  const unsigned shift = (csr & kHighHalf) != 0 ? 32 : 0;
  return (counter & ~(std::uint64_t{UINT32_MAX} << shift)) | value << shift;
}

}  // namespace

std::optional<std::uint32_t> CsrFile::read(unsigned csr, Progress now) const {
  switch (csr) {
    case kMstatus:
      return kStatusMachineMode | (interrupts_on_ ? kStatusMie : 0) |
             (interrupts_were_on_ ? kStatusMpie : 0);
    case kMisa:
      return kIsaRv32Imac;
    case kMie:
      return mie_;
    case kMip:
      return mip_;
    case kMtvec:
      return mtvec_;
    case kMscratch:
      return mscratch_;
    case kMepc:
      return mepc_;
    case kMcause:
      return mcause_;
    case kMtval:
      return mtval_;
    case kMcycle:
    case kMcycleh:
    case kCycle:
    case kCycleh:
      return counter_half(csr, now.cycle + counter_offsets_.cycle);
    case kMinstret:
    case kMinstreth:
    case kInstret:
    case kInstreth:
      return counter_half(csr, now.instructions + counter_offsets_.instructions);
    case kTime:
    case kTimeh:
      return counter_half(csr, now.cycle + time_offset_);
    default:
      if (is_hardwired_zero(csr)) return 0;
      return std::nullopt;
  }
}

bool CsrFile::write(unsigned csr, std::uint32_t value, Progress now, Progress next) {
  const bool read_only = csr >> 10 == 3;
  if (read_only || !read(csr, now)) return false;
  switch (csr) {
    case kMstatus:
      interrupts_on_ = (value & kStatusMie) != 0;
      interrupts_were_on_ = (value & kStatusMpie) != 0;
      break;
    case kMie:
      mie_ = value &
             (mask(Interrupt::kSoftware) | mask(Interrupt::kTimer) | mask(Interrupt::kExternal));
      break;
    case kMtvec:
      mtvec_ = value & ~2U;  // modes 2 and 3 are reserved
      break;
    case kMscratch:
      mscratch_ = value;
      break;
    case kMepc:
      mepc_ = value & ~1U;
      break;
    case kMcause:
      mcause_ = value;
      break;
    case kMtval:
      mtval_ = value;
      break;
    case kMcycle:
    case kMcycleh:
      counter_offsets_.cycle =
          with_counter_half(csr, now.cycle + counter_offsets_.cycle, value) - next.cycle;
      break;
    case kMinstret:
    case kMinstreth:
      counter_offsets_.instructions =
          with_counter_half(csr, now.instructions + counter_offsets_.instructions, value) -
          next.instructions;
      break;
    default:  // the rest have no writable bit
      break;
  }
  return true;
}

void CsrFile::set_line(Interrupt line, bool level) {
  mip_ = level ? mip_ | mask(line) : mip_ & ~mask(line);
}

std::optional<Cause> CsrFile::due_interrupt() const {
  if (!interrupts_on_ || !wakes()) return std::nullopt;
  const std::uint32_t due = mip_ & mie_;
  if ((due & mask(Interrupt::kExternal)) != 0) return Cause::kExternalInterrupt;
  if ((due & mask(Interrupt::kSoftware)) != 0) return Cause::kSoftwareInterrupt;
  return Cause::kTimerInterrupt;
}

std::uint32_t CsrFile::handler(Cause cause) const {
  const std::uint32_t base = mtvec_ & ~kVectoredMode;
  if ((mtvec_ & kVectoredMode) == 0 || !is_interrupt(cause)) return base;
  return base + 4 * (static_cast<std::uint32_t>(cause) & ~kInterruptFlag);
}

void CsrFile::enter_trap(const Trap& trap) {
  mepc_ = trap.pc;
  mcause_ = static_cast<std::uint32_t>(trap.cause);
  mtval_ = trap.value;
  interrupts_were_on_ = interrupts_on_;
  interrupts_on_ = false;
}

std::uint32_t CsrFile::leave_trap() {
  interrupts_on_ = interrupts_were_on_;
  interrupts_were_on_ = true;
  return mepc_;
}

}  // namespace cmacsim::rv32
