#pragma once

#include <cstdint>

#include "rv32/trap.hpp"

namespace cmacsim::rv32 {

struct Response {
  /// The cycle on which the access completes. The next instruction starts as soon after it as
  /// the core allows, but not before a load or store would have ended. Routed RAM answers
  /// with the cycle of the request, so that routing changes no timing.
  std::uint64_t cycle = 0;
  /// For a read, in the low bytes.
  std::uint32_t data = 0;
  /// A bus error: the instruction raises an access fault.
  bool error = false;
};

/// Everything that the processor reaches other than by its pointer to RAM. Accesses are 1, 2 or
/// 4 bytes, aligned, and start on cycles that never decrease.
///
/// A call may use the processor's const members (pc() and call_chain() name the access),
/// set_interrupt(), route(), unroute(), ram_changed() and end_run(). It must call end_run() if it
/// brings the devices' next event forward, or changes an interrupt line without setting it.
class Devices {
 public:
  virtual ~Devices() = default;

  virtual Response read(std::uint32_t address, unsigned size, std::uint64_t cycle) = 0;
  virtual Response write(std::uint32_t address, unsigned size, std::uint32_t data,
                         std::uint64_t cycle) = 0;

  /// Firmware is about to read mip. An owner that does not follow the lines that are disabled in
  /// mie brings them up to date here.
  virtual void refresh_interrupts(std::uint64_t /*cycle*/) {}

  /// While Processor::trace() is on: the instruction at pc() is about to start.
  virtual void instruction_starts(std::uint64_t /*cycle*/) {}

  /// The processor starts on its way to a handler, or has come back from one.
  virtual void trap_entered(Cause /*cause*/, std::uint64_t /*cycle*/) {}
  virtual void trap_left(std::uint64_t /*cycle*/) {}
};

}  // namespace cmacsim::rv32
