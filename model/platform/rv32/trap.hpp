#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cmacsim::rv32 {

/// By their bits in mip and mie.
enum class Interrupt : std::uint8_t { kSoftware = 3, kTimer = 7, kExternal = 11 };

inline constexpr std::uint32_t kInterruptFlag = 0x80000000;

/// By their values in mcause.
enum class Cause : std::uint32_t {
  kFetchFault = 1,
  kIllegalInstruction = 2,
  kBreakpoint = 3,
  kMisalignedLoad = 4,
  kLoadFault = 5,
  kMisalignedStore = 6,
  kStoreFault = 7,
  kEnvironmentCall = 11,
  kSoftwareInterrupt = kInterruptFlag | 3,
  kTimerInterrupt = kInterruptFlag | 7,
  kExternalInterrupt = kInterruptFlag | 11,
};

constexpr bool is_interrupt(Cause cause) {
  return (static_cast<std::uint32_t>(cause) & kInterruptFlag) != 0;
}

struct Trap {
  Cause cause = Cause::kIllegalInstruction;
  std::uint32_t pc = 0;
  std::uint32_t value = 0;  ///< mtval: the address or the instruction at fault
};

/// Why the processor cannot go on.
struct Crash {
  /// A stack overflow takes no trap. It is told as a store fault at the sp that was wanted.
  enum class Kind : std::uint8_t { kNoHandler, kFaultLoop, kStackOverflow };

  Kind kind = Kind::kNoHandler;
  Trap trap;                              ///< of a fault loop, the trap that began it
  std::vector<std::uint32_t> call_chain;  ///< at `trap`; see Processor::call_chain()
  Trap last_trap;                         ///< of a fault loop, the trap that repeats
};

/// For example "load access fault (address 0x00000004) at pc 0x80000120".
std::string describe(const Trap& trap);
std::string describe(const Crash& crash);

}  // namespace cmacsim::rv32
