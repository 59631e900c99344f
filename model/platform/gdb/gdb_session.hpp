#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gdb/debug_target.hpp"
#include "gdb/gdb_connection.hpp"

namespace cmacsim::rv32 {

/// Carries out the commands of one GDB connection.
class GdbSession {
 public:
  GdbSession(GdbConnection& connection, DebugTarget& target);
  GdbSession(const GdbSession&) = delete;
  GdbSession& operator=(const GdbSession&) = delete;
  ~GdbSession();

  /// Answers one packet, and says how the session ended if it has.
  std::optional<DebugOutcome> handle(std::string_view packet);

 private:
  // Each returns its reply, and throws if the packet is malformed or cannot be carried out.
  std::string dispatch(char command, std::string_view arguments);
  std::string query(std::string_view name);
  std::string read_registers(unsigned first, unsigned count);
  std::string write_registers(unsigned first, std::string_view hex);
  std::string read_memory(AddressRange range);
  std::string write_memory(AddressRange range, std::string_view hex);
  std::string set_stop_point(std::string_view arguments, bool present);
  std::string resume(bool single_step);
  std::string stop_reply(Stop stop);

  GdbConnection& connection_;
  DebugTarget& target_;
  Processor& processor_;
  std::string last_stop_;
  std::optional<DebugOutcome> outcome_;
  std::set<std::uint32_t> breakpoints_;
  std::vector<AccessFilter> watchpoints_;
};

}  // namespace cmacsim::rv32
