#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/file_descriptor.hpp"

namespace cmacsim::rv32 {

/// The packet layer of GDB's remote serial protocol: framing, checksums and Ctrl-C.
class GdbConnection {
 public:
  static constexpr std::size_t kMaxPacket = 0x4000;

  /// Waits for a client of the listening socket.
  explicit GdbConnection(const FileDescriptor& listener);

  /// Nothing once the client has gone, or has sent something that is not this protocol.
  std::optional<std::string> receive();
  /// The payload must hold none of the protocol's special characters: $ # } *
  void send(std::string_view payload);
  /// Whether the user has pressed Ctrl-C, or the client has gone. Does not wait.
  bool interrupted();

 private:
  bool fill(int flags);
  std::optional<char> next_byte();
  void send_raw(std::string_view bytes);

  FileDescriptor socket_;
  bool closed_ = false;
  std::string input_;
  std::size_t position_ = 0;
  std::string last_sent_;
};

}  // namespace cmacsim::rv32
