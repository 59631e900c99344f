#pragma once

#include <cstdint>
#include <optional>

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

enum class DebugOutcome : std::uint8_t {
  kFinished,  ///< the target has exited, or GDB has continued it after a crash
  kDetached,  ///< GDB has left; the platform should run on by itself
  kKilled,    ///< the user wants the run ended
};

}  // namespace cmacsim::rv32
