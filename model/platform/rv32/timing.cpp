#include "rv32/timing.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace cmacsim::rv32 {

void Timing::validate() const {
  for (const auto& [name, cost] : kCosts) {
    const unsigned value = this->*cost;
    if (value < 1 || value > kMaxCycles) {
      throw std::invalid_argument(
          fmt::format("processor timing: {} is {} cycles; give a number from 1 to {}", name, value,
                      kMaxCycles));
    }
  }
}

unsigned Timing::cycles(Op op) const {
  if (is_within(op, Op::kMul, Op::kMulhu)) return multiply;
  if (is_within(op, Op::kDiv, Op::kRemu)) return divide;
  if (is_load(op)) return load;
  if (is_within(op, Op::kSb, Op::kSw)) return store;
  if (is_within(op, Op::kBeq, Op::kBgeu)) return branch_not_taken;
  if (is_within(op, Op::kJal, Op::kMret)) return jump;
  if (is_within(op, Op::kCsrrw, Op::kWfi)) return system;
  return alu;
}

}  // namespace cmacsim::rv32
