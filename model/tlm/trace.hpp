// What can be observed of an accelerator. Model and RTL are exact if they agree on all of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "cmac_registers.hpp"

namespace cmacsim::model {

using Cycle = uint64_t;
// Far beyond any run, yet safe to add a delay to.
constexpr Cycle kNever = Cycle{1} << 62;

constexpr uint8_t kAllStrobes = 0xF;

struct Access {
  uint32_t address;
  uint32_t data;  // written, or read
  bool write;
  uint8_t strobes;
  bool refused;
};

// What a command can be doing in a cycle between its acceptance and its result.
enum class Phase : uint8_t {
  kCommandQueue,  // on its way to the head of the queue
  kStallRead,     // at the head, waiting as the counter of the same name counts it
  kStallUpdate,
  kStallResult,
  kAddressing,  // in the quantiser and the address generator
  kHash,
  kHeld,  // in either of those, while an earlier command's conflict or write-back holds them
  kSram,
  kConflict,  // reading again, after a bank conflict of its own
  kSumming,
  kResultQueue,
};
constexpr std::size_t kPhases = static_cast<std::size_t>(Phase::kResultQueue) + 1;

struct PhaseCycles {
  std::array<uint32_t, kPhases> cycles;
  uint32_t& operator[](Phase phase) { return cycles[static_cast<std::size_t>(phase)]; }
};

struct OperationTrace {
  uint32_t command;  // as in the COMMAND register
  Cycle accepted;    // entered the command queue
  Cycle started;     // left it
  Cycle ended;       // result valid
  int32_t results[cmac::kMaxOutputs];
  PhaseCycles phases;  // only after Accelerator::count_phases()
};

// Calls of each kind come in time order, but the kinds are not ordered among themselves.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_access(const Access& access, Cycle completed) = 0;
  virtual void on_operation(const OperationTrace& operation) = 0;
  virtual void on_interrupt(bool level, Cycle from) = 0;
};

}  // namespace cmacsim::model
