// Any bytes from a debugger get replies or end the session. The connection is a local socket.
#include <sys/socket.h>
#include <sys/un.h>

#include <sstream>
#include <vector>

#include "gdb/gdb_session.hpp"

namespace {

using namespace cmacsim::rv32;
using cmacsim::FileDescriptor;

// A processor with no devices, whose run is over after a few turns.
class Target final : public Devices, public DebugTarget {
 public:
  Response read(uint32_t, unsigned, uint64_t cycle) override { return {cycle + 1}; }
  Response write(uint32_t, unsigned, uint32_t, uint64_t cycle) override { return {cycle + 1}; }
  void refresh_interrupts(uint64_t) override {}

  Processor& processor() override { return cpu_; }
  Stop advance(uint64_t until_cycle) override {
    ++turns_;
    return cpu_.run(std::min(until_cycle, cpu_.cycle() + 100));
  }
  std::optional<uint32_t> exit_status() const override {
    return turns_ > 20 ? std::optional(0U) : std::nullopt;
  }

 private:
  std::vector<uint8_t> memory_ = std::vector<uint8_t>(4096);
  Processor cpu_{{memory_.data(), static_cast<uint32_t>(memory_.size())}, *this, {}};
  int turns_ = 0;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  // Binding only the family gives the socket a fresh name, outside the file system.
  const FileDescriptor listener(socket(AF_UNIX, SOCK_STREAM, 0));
  const FileDescriptor client(socket(AF_UNIX, SOCK_STREAM, 0));
  sockaddr_un name{AF_UNIX, {}};
  auto* address = reinterpret_cast<sockaddr*>(&name);
  socklen_t length = sizeof name;
  if (bind(listener.get(), address, sizeof name.sun_family) != 0 ||
      listen(listener.get(), 1) != 0 || getsockname(listener.get(), address, &length) != 0 ||
      connect(client.get(), address, length) != 0 || write(client.get(), bytes, size) < 0) {
    std::abort();
  }
  GdbConnection connection(listener);
  shutdown(client.get(), SHUT_RDWR);
  while (connection.receive()) {
  }

  // Then each line as a packet, as checksums would keep the fuzzer from the commands.
  Target target;
  GdbSession session(connection, target);
  std::istringstream lines(std::string(bytes, size));
  for (std::string packet; std::getline(lines, packet) && !session.handle(packet);) {
  }
  return 0;
}
