// What a back end tells the scoreboard. Each kind of event is a sequence of its own.
#pragma once

#include <cstdint>

namespace cmacsim::testbench {

enum class EventKind : uint8_t {
  kResult,    // tag: output. An operation is a kAccepted, a kStarted and a kResult per output
  kAccepted,  // value: the command
  kStarted,
  kInterrupt,  // value: the new level
  kSampleBeat,
  kStreamResult,  // tag: output; flags: TLAST
  kAccess,        // tag: address; flags: kWrite, kRefused
  kDeviceAccess,  // to any other device. tag: 0 for the address, then 1 for the data; flags as
                  // kAccess
  kUart,          // value: the character
  kExit,          // of RV32 firmware. tag: an ExitField
  kShare,         // cycle: of a marked recall's end; tag: a field of its profile
  kData,          // untimed, from the software. tag: a Channel; cycle: its index there
  // The rest are not compared.
  kNote,  // the software's own business
  kSpan,  // part of a marked recall's timeline
  kEnd,   // cycle: of the simulation's end; value: microseconds of processor time, tag on top
};

constexpr int kComparedKinds = static_cast<int>(EventKind::kNote);

enum class Channel : uint16_t { kOnlineOutput, kOutput, kWeight, kPlant, kActuation };

struct Event {
  static constexpr uint8_t kWrite = 1;
  static constexpr uint8_t kRefused = 2;

  uint64_t cycle;
  uint32_t value;
  uint16_t tag;
  EventKind kind;
  uint8_t flags;
};

}  // namespace cmacsim::testbench
