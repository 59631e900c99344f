#pragma once

#include <cstdint>
#include <utility>

namespace cmacsim::rv32 {

enum class Core : std::uint8_t { kIbex, kPicoRv32 };

/// Whose cycles the processor takes. A cost of 0 is that core's own; any other, up to kMaxCycles,
/// holds for every instruction of its class, whatever the operands.
struct Timing {
  static constexpr unsigned kMaxCycles = 10000;
  static constexpr unsigned kMaxWaitStates = 50;

  unsigned alu = 0;
  unsigned multiply = 0;
  unsigned divide = 0;
  unsigned load = 0;
  unsigned store = 0;
  unsigned branch_not_taken = 0;
  unsigned branch_taken = 0;
  unsigned jump = 0;    ///< jal, jalr and mret
  unsigned system = 0;  ///< CSR instructions, fences and wfi
  unsigned trap = 0;    ///< from an exception or interrupt to its handler's first instruction

  Core core = Core::kIbex;
  unsigned ram_wait_states = 0;          ///< of each load and store
  unsigned instruction_wait_states = 0;  ///< of each word fetched

  /// Throws std::invalid_argument, naming the field, if one is out of range.
  void validate() const;
};

inline constexpr std::pair<const char*, unsigned Timing::*> kCosts[] = {
    {"alu", &Timing::alu},
    {"multiply", &Timing::multiply},
    {"divide", &Timing::divide},
    {"load", &Timing::load},
    {"store", &Timing::store},
    {"branch_not_taken", &Timing::branch_not_taken},
    {"branch_taken", &Timing::branch_taken},
    {"jump", &Timing::jump},
    {"system", &Timing::system},
    {"trap", &Timing::trap}};

}  // namespace cmacsim::rv32
