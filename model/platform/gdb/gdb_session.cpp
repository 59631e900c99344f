#include "gdb/gdb_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "gdb/gdb_registers.hpp"

namespace cmacsim::rv32 {
namespace {

/// GDB's own numbers, which differ from the host's.
enum GdbSignal : std::uint8_t {
  kSignalInterrupt = 2,
  kSignalIllegal = 4,
  kSignalTrap = 5,
  kSignalAbort = 6,
  kSignalBus = 10,
  kSignalSegmentation = 11,
};

// How long the target runs between looks for Ctrl-C.
constexpr std::uint64_t kCyclesPerPoll = 1U << 16;
constexpr unsigned kTurnsPerPoll = 1U << 12;

struct RefusedPacket : std::exception {};

void refuse_unless(bool condition) {
  if (!condition) throw RefusedPacket();
}

/// Removes a hexadecimal number, and the separator after it, from the front of `text`.
std::uint32_t take_number(std::string_view& text) {
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
  refuse_unless(error == std::errc());
  text.remove_prefix(std::min<std::size_t>(end - text.data() + 1, text.size()));
  return value;
}

AddressRange take_range(std::string_view& text) { return {take_number(text), take_number(text)}; }

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (text.substr(0, prefix.size()) != prefix) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::vector<std::uint8_t> hex_to_bytes(std::string_view hex) {
  refuse_unless(hex.size() % 2 == 0);
  std::vector<std::uint8_t> bytes(hex.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* digits = &hex[2 * i];
    refuse_unless(std::from_chars(digits, digits + 2, bytes[i], 16).ptr == digits + 2);
  }
  return bytes;
}

std::string signal_reply(char kind, unsigned number) {
  return fmt::format("{}{:02x}", kind, number);
}

GdbSignal crash_signal(const Crash& crash) {
  switch (crash.trap.cause) {
    case Cause::kIllegalInstruction:
      return kSignalIllegal;
    case Cause::kMisalignedLoad:
    case Cause::kMisalignedStore:
      return kSignalBus;
    case Cause::kFetchFault:
    case Cause::kLoadFault:
    case Cause::kStoreFault:
      return kSignalSegmentation;
    default:
      return kSignalAbort;
  }
}

}  // namespace

GdbSession::GdbSession(GdbConnection& connection, DebugTarget& target)
    : connection_(connection),
      target_(target),
      processor_(target.processor()),
      last_stop_(signal_reply('S', kSignalTrap)) {}

GdbSession::~GdbSession() {
  for (const std::uint32_t address : breakpoints_) processor_.set_breakpoint(address, false);
  for (const AccessFilter& watchpoint : watchpoints_) processor_.unwatch(watchpoint);
}

std::optional<DebugOutcome> GdbSession::handle(std::string_view packet) {
  if (packet == "k") return DebugOutcome::kKilled;  // it has no reply
  try {
    connection_.send(packet.empty() ? "" : dispatch(packet[0], packet.substr(1)));
  } catch (const RefusedPacket&) {
    connection_.send("E01");
  }
  return outcome_;
}

std::string GdbSession::dispatch(char command, std::string_view arguments) {
  switch (command) {
    case '?':
      return last_stop_;
    case 'q':
      return query(arguments);
    case 'H':  // there is one thread
      return "OK";
    case 'g':
      return read_registers(0, kGdbPc + 1);
    case 'G':
      return write_registers(0, arguments);
    case 'p':
      return read_registers(take_number(arguments), 1);
    case 'P': {
      const unsigned number = take_number(arguments);
      return write_registers(number, arguments);
    }
    case 'm':
      return read_memory(take_range(arguments));
    case 'M': {
      const AddressRange range = take_range(arguments);
      return write_memory(range, arguments);
    }
    case 'Z':
    case 'z':
      return set_stop_point(arguments, command == 'Z');
    case 'C':
    case 'S':
      take_number(arguments);  // a signal, which firmware cannot receive
      [[fallthrough]];
    case 'c':
    case 's':
      if (!arguments.empty()) processor_.set_pc(take_number(arguments));
      return last_stop_ = resume(command == 's' || command == 'S');
    case 'D':
      outcome_ = DebugOutcome::kDetached;
      return "OK";
    default:  // the empty reply means "not supported"
      return "";
  }
}

std::string GdbSession::query(std::string_view name) {
  if (take_prefix(name, "Supported")) {
    return fmt::format("PacketSize={:x};qXfer:features:read+", GdbConnection::kMaxPacket);
  }
  if (name == "Attached") return "1";  // so that quitting GDB detaches
  if (take_prefix(name, "Xfer:features:read:target.xml:")) {
    const std::string xml = gdb_target_description();
    const AddressRange part = take_range(name);
    refuse_unless(part.address <= xml.size());
    return (part.end() < xml.size() ? "m" : "l") + xml.substr(part.address, part.size);
  }
  return "";
}

std::string GdbSession::read_registers(unsigned first, unsigned count) {
  std::string hex;
  for (unsigned i = 0; i < count; ++i) {
    const auto value = read_gdb_register(processor_, first + i);
    refuse_unless(value.has_value());
    hex += fmt::format("{:08x}", __builtin_bswap32(*value));
  }
  return hex;
}

std::string GdbSession::write_registers(unsigned first, std::string_view hex) {
  const std::vector<std::uint8_t> bytes = hex_to_bytes(hex);
  refuse_unless(!bytes.empty() && bytes.size() % 4 == 0);
  for (unsigned i = 0; i < bytes.size() / 4; ++i) {
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes[4 * i], sizeof value);
    refuse_unless(write_gdb_register(processor_, first + i, value));
  }
  return "OK";
}

/// The protocol allows a reply with only the first of the bytes asked for.
std::string GdbSession::read_memory(AddressRange range) {
  const Ram ram = processor_.ram();
  std::string hex;
  for (std::uint32_t i = 0; i < range.size && hex.size() < GdbConnection::kMaxPacket; ++i) {
    const std::uint32_t address = range.address + i;
    if (ram.contains(address, 1)) {
      hex += fmt::format("{:02x}", *ram.at(address));
    } else if (const auto word = target_.peek(address & ~3U)) {
      hex += fmt::format("{:02x}", field(*word >> 8 * (address % 4), 7, 0));
    } else {
      break;
    }
  }
  refuse_unless(!hex.empty());
  return hex;
}

std::string GdbSession::write_memory(AddressRange range, std::string_view hex) {
  const std::vector<std::uint8_t> bytes = hex_to_bytes(hex);
  refuse_unless(bytes.size() == range.size && processor_.ram().contains(range.address, range.size));
  std::copy(bytes.begin(), bytes.end(), processor_.ram().at(range.address));
  processor_.ram_changed(range);
  return "OK";
}

std::string GdbSession::set_stop_point(std::string_view arguments, bool present) {
  constexpr unsigned kFirstWatchType = 2;  // after software and hardware breakpoints
  constexpr Access kWatchTypes[] = {Access::kWrite, Access::kRead, Access::kReadOrWrite};
  const unsigned type = take_number(arguments);
  const AddressRange range = take_range(arguments);
  if (type >= kFirstWatchType + std::size(kWatchTypes)) return "";

  if (type < kFirstWatchType) {
    refuse_unless(processor_.ram().contains(range.address, 2));
    breakpoints_.insert(range.address);
    processor_.set_breakpoint(range.address, present);
    return "OK";
  }
  // The protocol asks that a repeated packet do no harm.
  const AccessFilter filter{range, kWatchTypes[type - kFirstWatchType]};
  watchpoints_.erase(std::remove(watchpoints_.begin(), watchpoints_.end(), filter),
                     watchpoints_.end());
  processor_.unwatch(filter);
  if (present) {
    watchpoints_.push_back(filter);
    processor_.watch(filter);
  }
  return "OK";
}

std::string GdbSession::resume(bool single_step) {
  if (const auto& crash = processor_.crash()) {
    outcome_ = DebugOutcome::kFinished;
    return signal_reply('X', crash_signal(*crash));
  }
  const auto awake_cycles = [this] { return processor_.cycle() - processor_.sleep_cycles(); };
  const std::uint64_t awake_at_start = awake_cycles();
  std::uint64_t polled_at = processor_.cycle();

  for (unsigned turn = 1; !target_.exit_status(); ++turn) {
    const Stop stop = target_.advance(processor_.cycle() + (single_step ? 1 : kCyclesPerPoll));
    if (target_.exit_status()) break;
    const bool stepped = single_step && awake_cycles() != awake_at_start;
    if (stop != Stop::kPaused || stepped) return stop_reply(stop);
    if (turn % kTurnsPerPoll == 0 || processor_.cycle() - polled_at >= kCyclesPerPoll) {
      polled_at = processor_.cycle();
      if (connection_.interrupted()) return signal_reply('S', kSignalInterrupt);
    }
  }
  outcome_ = DebugOutcome::kFinished;
  return signal_reply('W', std::min(*target_.exit_status(), 255U));
}

std::string GdbSession::stop_reply(Stop stop) {
  if (stop == Stop::kCrashed) return signal_reply('S', crash_signal(*processor_.crash()));
  if (stop != Stop::kWatchpoint) return signal_reply('S', kSignalTrap);
  const AccessFilter& hit = processor_.watchpoint_hit();
  const char* kind = hit.access == Access::kWrite  ? "watch"
                     : hit.access == Access::kRead ? "rwatch"
                                                   : "awatch";
  return fmt::format("{}{}:{:x};", signal_reply('T', kSignalTrap), kind, hit.range.address);
}

}  // namespace cmacsim::rv32
