#pragma once

#include <utility>

#include "rv32/instruction.hpp"

namespace cmacsim::rv32 {

/// Cycles for each class of instruction, on an in-order core that overlaps nothing and whose RAM
/// has no wait states. Each is from 1 to kMaxCycles.
struct Timing {
  static constexpr unsigned kMaxCycles = 10000;

  unsigned alu = 1;
  unsigned multiply = 1;
  unsigned divide = 34;
  unsigned load = 2;
  unsigned store = 2;
  unsigned branch_not_taken = 1;
  unsigned branch_taken = 3;
  unsigned jump = 2;    ///< jal, jalr and mret
  unsigned system = 1;  ///< CSR instructions, fences and wfi
  unsigned trap = 3;    ///< from an exception or interrupt to its handler's first instruction

  /// Throws std::invalid_argument, naming the field, if one is out of range.
  void validate() const;

  /// For a branch, its cost when not taken.
  unsigned cycles(Op op) const;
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
