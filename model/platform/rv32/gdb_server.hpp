#pragma once

#include <cstdint>
#include <optional>

#include "rv32/descriptor.hpp"
#include "rv32/processor.hpp"

namespace cmacsim::rv32 {

/// The platform, as the debugger drives it.
class DebugTarget {
 public:
  virtual ~DebugTarget() = default;

  virtual Processor& processor() = 0;

  /// One turn of the platform's usual loop: brings the devices up to the processor's cycle, sets
  /// the interrupt lines, and returns Processor::run() to `until_cycle` or any earlier cycle.
  /// Before it returns, RAM must hold what a DMA has written by the processor's cycle.
  virtual Stop advance(std::uint64_t until_cycle) = 0;

  /// Set once the run is over: the firmware has exited, or the platform has given up on it.
  virtual std::optional<std::uint32_t> exit_status() const = 0;

  /// The aligned word at an address outside RAM, if it can be read with no side effect.
  virtual std::optional<std::uint32_t> peek(std::uint32_t /*address*/) { return std::nullopt; }
};

/// A server of GDB's remote protocol, on 127.0.0.1 only. Debugging takes no simulated cycles.
class GdbServer {
 public:
  enum class Outcome : std::uint8_t {
    kFinished,  ///< the target has exited, or GDB has continued it after a crash
    kDetached,  ///< GDB has left; the platform should run on by itself
    kKilled,    ///< the user wants the run ended
  };

  /// Listens at once; port 0 picks a free one. Throws std::system_error if it cannot.
  explicit GdbServer(std::uint16_t port);
  std::uint16_t port() const { return port_; }

  /// Waits for GDB and obeys it. Leaves no breakpoint or watchpoint behind.
  Outcome serve(DebugTarget& target);

 private:
  Descriptor listener_;
  std::uint16_t port_ = 0;
};

}  // namespace cmacsim::rv32
