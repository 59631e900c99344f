#pragma once

#include <cstdint>

#include "gdb/debug_target.hpp"
#include "support/file_descriptor.hpp"

namespace cmacsim::rv32 {

/// A server of GDB's remote protocol, on 127.0.0.1 only. Debugging takes no simulated cycles.
class GdbServer {
 public:
  /// Listens at once; port 0 picks a free one. Throws std::system_error if it cannot.
  explicit GdbServer(std::uint16_t port);
  std::uint16_t port() const { return port_; }

  /// Waits for GDB and obeys it. Leaves no breakpoint or watchpoint behind.
  DebugOutcome serve(DebugTarget& target);

 private:
  FileDescriptor listener_;
  std::uint16_t port_ = 0;
};

}  // namespace cmacsim::rv32
