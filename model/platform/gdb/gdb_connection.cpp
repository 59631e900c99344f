#include "gdb/gdb_connection.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <strings.h>
#include <sys/socket.h>

#include <cerrno>
#include <numeric>
#include <system_error>

namespace cmacsim::rv32 {
namespace {

constexpr char kCtrlC = '\x03';

std::string packet_checksum(std::string_view payload) {
  return fmt::format("{:02x}", std::accumulate(payload.begin(), payload.end(), 0U) % 256);
}

}  // namespace

GdbConnection::GdbConnection(const FileDescriptor& listener)
    : socket_(TEMP_FAILURE_RETRY(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC))) {
  if (!socket_.valid()) throw std::system_error(errno, std::generic_category(), "waiting for GDB");
  const int on = 1;
  setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

bool GdbConnection::fill(int flags) {
  if (position_ < input_.size()) return true;
  if (closed_) return false;
  char buffer[4096];
  const ssize_t count = TEMP_FAILURE_RETRY(recv(socket_.get(), buffer, sizeof buffer, flags));
  if (count <= 0) {
    closed_ = count == 0 || errno != EAGAIN;
    return false;
  }
  input_.assign(buffer, count);
  position_ = 0;
  return true;
}

std::optional<char> GdbConnection::next_byte() {
  if (!fill(0)) return std::nullopt;
  return input_[position_++];
}

std::optional<std::string> GdbConnection::receive() {
  while (const auto start = next_byte()) {
    if (*start == '-') send_raw(last_sent_);
    if (*start == '-' || *start == '+' || *start == kCtrlC) continue;
    // Hanging up also keeps out a web page that posts packets to a loopback port.
    if (*start != '$') break;

    std::string payload;
    for (auto byte = next_byte(); byte != '#'; byte = next_byte()) {
      if (!byte || payload.size() == kMaxPacket) return std::nullopt;
      payload += *byte;
    }
    const char checksum[] = {next_byte().value_or(0), next_byte().value_or(0), 0};
    const bool intact = strcasecmp(checksum, packet_checksum(payload).c_str()) == 0;
    send_raw(intact ? "+" : "-");
    if (intact) return payload;
  }
  return std::nullopt;
}

void GdbConnection::send(std::string_view payload) {
  last_sent_ = fmt::format("${}#{}", payload, packet_checksum(payload));
  send_raw(last_sent_);
}

void GdbConnection::send_raw(std::string_view bytes) {
  while (!bytes.empty() && !closed_) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    closed_ = count < 0;
    if (!closed_) bytes.remove_prefix(count);
  }
}

bool GdbConnection::interrupted() {
  while (fill(MSG_DONTWAIT)) {
    if (input_[position_++] == kCtrlC) return true;
  }
  return closed_;
}

}  // namespace cmacsim::rv32
