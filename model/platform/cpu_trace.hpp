// What can be observed of the RV32 processor on the platform.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "firmware/memory_map.hpp"
#include "rv32/trap.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::platform {

enum class Activity : uint8_t {
  kExecuting,
  kOnBus,
  kAsleep,
  kInterrupted,  // by the background load, or in a handler that is not for the accelerator or DMA
};

constexpr bool is_in_accelerator(uint32_t address) {
  return address - cmac::map::kAccelerator < cmac::map::kAcceleratorSize;
}

struct BusAccess {
  uint32_t pc = 0;
  uint32_t address = 0;
  uint32_t bytes = 0;
  uint32_t data = 0;
  bool write = false;
  bool refused = false;
  model::Cycle began = 0;
  model::Cycle ended = 0;  // the first cycle after it

  // The aligned word that holds it, and its data in their byte lanes there.
  uint32_t word_address() const { return address & ~3U; }
  uint32_t word_data() const { return data << 8 * (address % 4); }
};

class CpuObserver {
 public:
  virtual ~CpuObserver() = default;
  // Each is reported by the part of the platform that took the time. `address` is for kOnBus.
  virtual void on_activity(Activity activity, model::Cycle from, model::Cycle until,
                           uint32_t address) = 0;
  virtual void on_access(const BusAccess& access) = 0;
  // While the processor traces: the one at its pc starts.
  virtual void on_instruction(model::Cycle /*cycle*/) {}
  // A store to a word of `cmacsim_probe`, which runs from `from` until `until`.
  virtual void on_probe(uint32_t word, uint32_t value, model::Cycle from, model::Cycle until) = 0;
};

// How a run ended.
struct Ending {
  enum class Kind : uint8_t {
    kExit,
    kCrash,
    kRefusal,
    kHangAsleep,
    kHangPolling,
    kHangLooping,
    kDeviceFailure,  // such as RTL that does not answer
    kKilled,         // from the debugger
  };

  Kind kind = Kind::kExit;
  std::vector<uint32_t> call_chain{};
  uint32_t exit_status = 0;
  BusAccess access{};  // that was refused, or is being polled
  // The accelerator's registers after a refusal or a hang.
  uint32_t status = 0;
  uint32_t errors = 0;
  uint32_t irq_enable = 0;
  std::string failure{};
};

}  // namespace cmacsim::platform
