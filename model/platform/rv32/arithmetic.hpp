#pragma once

#include <cstdint>

#include "rv32/instruction.hpp"

namespace cmacsim::rv32 {

/// Widened, so that INT32_MIN / -1 wraps as RISC-V requires.
constexpr std::int64_t as_signed(std::uint32_t value) { return static_cast<std::int32_t>(value); }

// The interpreter calls these with a constant `op`, so one case of each is left.
// clang-format off
[[gnu::always_inline]] constexpr std::uint32_t arithmetic(Op op, std::uint32_t a, std::uint32_t b) {
  switch (op) {
    case Op::kSlt: case Op::kSlti:   return as_signed(a) < as_signed(b);
    case Op::kSltu: case Op::kSltiu: return a < b;
    case Op::kXor: case Op::kXori:   return a ^ b;
    case Op::kOr: case Op::kOri:     return a | b;
    case Op::kAnd: case Op::kAndi:   return a & b;
    case Op::kSll: case Op::kSlli:   return a << b % 32;
    case Op::kSrl: case Op::kSrli:   return a >> b % 32;
    case Op::kSra: case Op::kSrai:   return as_signed(a) >> b % 32;
    case Op::kSub:    return a - b;
    case Op::kMul:    return a * b;
    case Op::kMulh:   return as_signed(a) * as_signed(b) >> 32;
    case Op::kMulhsu: return as_signed(a) * std::int64_t{b} >> 32;
    case Op::kMulhu:  return std::uint64_t{a} * b >> 32;
    case Op::kDiv:    return b == 0 ? UINT32_MAX : as_signed(a) / as_signed(b);
    case Op::kDivu:   return b == 0 ? UINT32_MAX : a / b;
    case Op::kRem:    return b == 0 ? a : as_signed(a) % as_signed(b);
    case Op::kRemu:   return b == 0 ? a : a % b;
    default:          return a + b;  // add, addi, auipc
  }
}

[[gnu::always_inline]] constexpr bool branch_taken(Op op, std::uint32_t a, std::uint32_t b) {
  switch (op) {
    case Op::kBeq:  return a == b;
    case Op::kBne:  return a != b;
    case Op::kBlt:  return as_signed(a) < as_signed(b);
    case Op::kBge:  return as_signed(a) >= as_signed(b);
    case Op::kBltu: return a < b;
    default:        return a >= b;
  }
}
// clang-format on

constexpr unsigned access_size(Op op) {
  if (op == Op::kLw || op == Op::kSw) return 4;
  return op == Op::kLh || op == Op::kLhu || op == Op::kSh ? 2 : 1;
}

constexpr std::uint32_t extend_loaded(Op op, std::uint32_t data) {
  const unsigned width = 8 * access_size(op);
  const std::uint32_t value = field(data, width - 1, 0);
  return op == Op::kLb || op == Op::kLh ? sign_extend(value, width) : value;
}

}  // namespace cmacsim::rv32
