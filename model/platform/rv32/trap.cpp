#include "rv32/trap.hpp"

#include <fmt/format.h>

#include "rv32/extensions.hpp"

namespace cmacsim::rv32 {
namespace {

std::string describe_cause(const Trap& trap) {
  const auto at_address = [&](const char* name) {
    return fmt::format("{} (address {:#010x})", name, trap.value);
  };
  switch (trap.cause) {
    case Cause::kFetchFault:
      return at_address("instruction fetch outside RAM");
    case Cause::kIllegalInstruction:
      if (const char* owner = extension_of(trap.value)) {
        return fmt::format(
            "illegal instruction (encoding {:#010x}, from {}; build with -march=rv32imac)",
            trap.value, owner);
      }
      return fmt::format("illegal instruction (encoding {:#010x})", trap.value);
    case Cause::kBreakpoint:
      return "ebreak";
    case Cause::kMisalignedLoad:
      return at_address("misaligned load");
    case Cause::kLoadFault:
      return at_address("load access fault");
    case Cause::kMisalignedStore:
      return at_address("misaligned store");
    case Cause::kStoreFault:
      return at_address("store access fault");
    case Cause::kEnvironmentCall:
      return "ecall";
    case Cause::kSoftwareInterrupt:
      return "software interrupt";
    case Cause::kTimerInterrupt:
      return "timer interrupt";
    case Cause::kExternalInterrupt:
      return "external interrupt";
  }
  return "trap";
}

}  // namespace

std::string describe(const Trap& trap) {
  return fmt::format("{} at pc {:#010x}", describe_cause(trap), trap.pc);
}

std::string describe(const Crash& crash) {
  if (crash.kind == Crash::Kind::kStackOverflow) {
    return fmt::format("stack overflow at pc {:#010x}", crash.trap.pc);
  }
  if (crash.kind == Crash::Kind::kNoHandler) return describe(crash.trap) + ", with no handler";
  if (crash.last_trap.pc == crash.trap.pc) {
    return describe(crash.trap) + ", which repeats because its handler does not get past it";
  }
  return fmt::format("{}, then a fault loop: {}", describe(crash.trap), describe(crash.last_trap));
}

}  // namespace cmacsim::rv32
