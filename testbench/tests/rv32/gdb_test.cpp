#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <boost/test/unit_test.hpp>
#include <cstdio>
#include <future>
#include <numeric>

#include "board.hpp"

namespace cmacsim::rv32::test {
namespace {

using Outcome = DebugOutcome;

std::string framed(const std::string& payload) {
  return fmt::format("${}#{:02x}", payload,
                     std::accumulate(payload.begin(), payload.end(), 0) % 256);
}

/// A board under a server that runs in a thread of its own.
class Debugged {
 public:
  explicit Debugged(Mode mode)
      : board(mode),
        served_(std::async(std::launch::async, [this] { return server.serve(board); })) {}

  /// Runs gdb-multiarch on the commands, and returns what it prints.
  std::string gdb(const std::vector<std::string>& commands) const {
    std::string line = fmt::format(
        "timeout 120 gdb-multiarch -batch -nx '{}' -ex 'set remotetimeout 60' "
        "-ex 'target remote 127.0.0.1:{}'",
        firmware_path("application"), server.port());
    for (const std::string& command : commands) line += " -ex '" + command + "'";
    FILE* pipe = popen((line + " 2>&1").c_str(), "r");
    std::string output;
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    if (pclose(pipe) != 0) {
      BOOST_ERROR("gdb-multiarch failed: " << output);
      exchange(framed("k"));  // frees a server that is still waiting
    }
    return output;
  }

  /// Connects, sends the bytes, and returns all that comes back.
  std::string exchange(const std::string& bytes) const {
    const FileDescriptor client(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address{AF_INET, htons(server.port()), {htonl(INADDR_LOOPBACK)}, {}};
    BOOST_REQUIRE(
        connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    const timeval patience{60, 0};
    setsockopt(client.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    send(client.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    shutdown(client.get(), SHUT_WR);
    std::string reply;
    for (char byte = 0; recv(client.get(), &byte, 1, 0) == 1;) reply += byte;
    return reply;
  }

  Outcome outcome() { return served_.get(); }

  Board board;
  GdbServer server{0};

 private:
  std::future<Outcome> served_;
};

void check_prints_in_order(const std::string& output, const std::vector<std::string>& parts) {
  std::size_t position = 0;
  for (const std::string& part : parts) {
    position = output.find(part, position);
    BOOST_TEST_REQUIRE(position != std::string::npos, "no \"" << part << "\" in:\n" << output);
  }
}

void check_same_as_undebugged(const Board& debugged) {
  Board plain(Mode::kInterrupts);
  plain.finish();
  BOOST_TEST(debugged.cpu.cycle() == plain.cpu.cycle());
  BOOST_TEST(debugged.uart == plain.uart);
  BOOST_CHECK(debugged.trace == plain.trace);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(gdb_server)

BOOST_AUTO_TEST_CASE(breaking_stepping_and_watching_change_no_timing) {
  Debugged debugged(Mode::kInterrupts);
  const std::string output = debugged.gdb(
      {"break collect", "continue", "continue 3", "backtrace", "print results", "x/wd 0x40000000",
       "print/x $mcause", "delete", "stepi 300", "next", "step", "watch results", "continue",
       "delete", "rwatch *(int*)0x40000000", "continue", "delete", "continue"});
  BOOST_CHECK(debugged.outcome() == Outcome::kFinished);
  check_prints_in_order(output, {"Breakpoint 1, ", "in on_result", "$1 = 3", "0x40000000:\t16",
                                 "$2 = 0x8000000b", "New value = ", "Value = ", "exited normally"});
  check_same_as_undebugged(debugged.board);
}

BOOST_AUTO_TEST_CASE(quitting_gdb_lets_the_firmware_run_on) {
  Debugged debugged(Mode::kInterrupts);
  debugged.gdb({"break on_timer", "continue"});
  BOOST_CHECK(debugged.outcome() == Outcome::kDetached);
  debugged.board.finish();
  check_same_as_undebugged(debugged.board);
}

BOOST_AUTO_TEST_CASE(gdb_writes_registers_data_and_decoded_code) {
  Debugged debugged(Mode::kSpin);
  const std::string output = debugged.gdb(
      {"break main", "continue", "stepi 40", "set $t6 = 0x1234abcd", "print collect(0)",
       "set {int}collect = 0x80824555",  // li a0, 21; ret
       "print collect(0)", "set *(char*)&mode = 0", "continue"});
  BOOST_CHECK(debugged.outcome() == Outcome::kFinished);
  check_prints_in_order(output, {"$1 = 3", "$2 = 21", "exited with code 07"});
  BOOST_TEST(debugged.board.cpu.x(31) == 0x1234abcdU);
}

BOOST_AUTO_TEST_CASE(a_crash_stops_in_gdb_at_its_line) {
  Debugged debugged(Mode::kReservedAddress);
  const std::string output = debugged.gdb({"continue", "backtrace", "continue"});
  BOOST_CHECK(debugged.outcome() == Outcome::kFinished);
  check_prints_in_order(
      output,
      {"received signal SIGSEGV", fmt::format("application.cpp:{}", marked_line("inlined call")),
       fmt::format("application.cpp:{}", marked_line("call")), "terminated with signal"});
}

BOOST_AUTO_TEST_CASE(ctrl_c_stops_firmware_that_spins) {
  Debugged debugged(Mode::kSpin);
  BOOST_TEST(debugged.exchange(framed("c") + "\x03+" + framed("k")) == "+" + framed("S02") + "+");
  BOOST_CHECK(debugged.outcome() == Outcome::kKilled);
  BOOST_TEST(debugged.board.cpu.instructions() > 0U);
}

BOOST_AUTO_TEST_CASE(bad_packets_are_refused_and_a_lost_client_leaves_no_breakpoint) {
  Debugged debugged(Mode::kLibrary);
  BOOST_TEST(debugged.exchange("GET / HTTP/1.1\r\n\r\n").empty());

  std::string requests = "$g#00";
  std::string replies = "-";
  for (const char* packet : {"m0,4", "mzz", "M80000000,4:12", "M800ffffe,4:12345678", "p21", "P1=x",
                             "Z0,10,2", "qXfer:features:read:target.xml:ffffff,1"}) {
    requests += framed(packet);
    replies += "+" + framed("E01");
  }
  requests += framed("vUnknown") + framed("Z0,80000000,4");
  replies += "+" + framed("") + "+" + framed("OK");
  BOOST_TEST(debugged.exchange(requests) == replies);
  BOOST_CHECK(debugged.outcome() == Outcome::kDetached);
  debugged.board.finish();
  BOOST_TEST(debugged.board.exit_status().value() == 42U);
}

BOOST_AUTO_TEST_CASE(a_port_in_use_is_an_error) {
  const GdbServer first(0);
  BOOST_CHECK_THROW(GdbServer{first.port()}, std::system_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
