#pragma once

#include <cstdint>
#include <optional>

#include "rv32/trap.hpp"

namespace cmacsim::rv32 {

enum Csr : std::uint16_t {
  kMstatus = 0x300,
  kMisa = 0x301,
  kMie = 0x304,
  kMtvec = 0x305,
  kMstatush = 0x310,
  kMcountinhibit = 0x320,
  kMscratch = 0x340,
  kMepc = 0x341,
  kMcause = 0x342,
  kMtval = 0x343,
  kMip = 0x344,
  kMcycle = 0xb00,
  kMinstret = 0xb02,
  kMcycleh = 0xb80,
  kMinstreth = 0xb82,
  kCycle = 0xc00,
  kTime = 0xc01,
  kInstret = 0xc02,
  kCycleh = 0xc80,
  kTimeh = 0xc81,
  kInstreth = 0xc82,
  kMvendorid = 0xf11,
  kMconfigptr = 0xf15,
};

/// Cycles and retired instructions since reset.
struct Progress {
  std::uint64_t cycle = 0;
  std::uint64_t instructions = 0;
};

/// The control and status registers of a hart that has machine mode only.
class CsrFile {
 public:
  /// Nothing if there is no such register.
  std::optional<std::uint32_t> read(unsigned csr, Progress now) const;
  /// False if the register is absent or read-only. A counter holds the new value at `next`.
  bool write(unsigned csr, std::uint32_t value, Progress now, Progress next);

  void set_line(Interrupt line, bool level);
  bool interrupts_on() const { return interrupts_on_; }
  bool enabled(Interrupt line) const { return (mie_ & mask(line)) != 0; }
  /// Whether wfi ends, which does not depend on mstatus.MIE.
  bool wakes() const { return (mip_ & mie_) != 0; }
  /// The interrupt to take now, if any.
  std::optional<Cause> due_interrupt() const;

  std::uint32_t handler(Cause cause) const;
  void enter_trap(const Trap& trap);
  /// Returns the address at which to resume.
  std::uint32_t leave_trap();
  void set_time_offset(std::uint64_t cycles) { time_offset_ = cycles; }

 private:
  static constexpr std::uint32_t mask(Interrupt line) { return 1U << static_cast<unsigned>(line); }

  bool interrupts_on_ = false;       // mstatus.MIE
  bool interrupts_were_on_ = false;  // mstatus.MPIE
  std::uint32_t mie_ = 0;
  std::uint32_t mip_ = 0;
  std::uint32_t mtvec_ = 0;
  std::uint32_t mscratch_ = 0;
  std::uint32_t mepc_ = 0;
  std::uint32_t mcause_ = 0;
  std::uint32_t mtval_ = 0;
  std::uint64_t time_offset_ = 0;
  Progress counter_offsets_;  // firmware may set mcycle and minstret, but not the platform's time
};

}  // namespace cmacsim::rv32
