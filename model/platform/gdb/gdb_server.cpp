#include "gdb/gdb_server.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <system_error>

#include "gdb/gdb_connection.hpp"
#include "gdb/gdb_session.hpp"

namespace cmacsim::rv32 {

GdbServer::GdbServer(std::uint16_t port)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  address.sin_port = htons(port);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int on = 1;
  if (!listener_.valid() ||
      setsockopt(listener_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 1) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot listen for GDB on 127.0.0.1:{}", port));
  }
  port_ = ntohs(address.sin_port);
}

DebugOutcome GdbServer::serve(DebugTarget& target) {
  // A client that leaves without sending a packet was not GDB, and does not start the run.
  while (true) {
    GdbConnection connection(listener_);
    auto packet = connection.receive();
    if (!packet) continue;
    GdbSession session(connection, target);
    for (; packet; packet = connection.receive()) {
      if (const auto outcome = session.handle(*packet)) return *outcome;
    }
    return DebugOutcome::kDetached;
  }
}

}  // namespace cmacsim::rv32
