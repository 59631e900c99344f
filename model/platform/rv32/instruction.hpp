#pragma once

#include <cstdint>

namespace cmacsim::rv32 {

/// Grouped by class of timing. Compressed instructions decode to the ones that they stand for.
// clang-format off
enum class Op : std::uint8_t {
  kUndecoded = 0, kDebuggerBreakpoint, kIllegal, kFetchFault, kEcall, kEbreak,
  kAddToStackPointer, kSubFromStackPointer,  // stand for addi, add and sub if a stack is watched
  kAuipc, kAddi, kSlti, kSltiu, kXori, kOri, kAndi, kSlli, kSrli, kSrai,
  kAdd, kSub, kSll, kSlt, kSltu, kXor, kSrl, kSra, kOr, kAnd,
  kMul, kMulh, kMulhsu, kMulhu,
  kDiv, kDivu, kRem, kRemu,
  kLb, kLh, kLw, kLbu, kLhu,
  kSb, kSh, kSw,
  kLr, kSc, kAmo,
  kBeq, kBne, kBlt, kBge, kBltu, kBgeu,
  kJal, kJalr, kMret,
  kCsrrw, kCsrrs, kCsrrc, kCsrrwi, kCsrrsi, kCsrrci, kFence, kFenceI, kWfi,
};
// clang-format on

constexpr bool is_within(Op op, Op first, Op last) { return first <= op && op <= last; }
constexpr bool is_load(Op op) { return is_within(op, Op::kLb, Op::kLhu); }
constexpr bool is_register_shift(Op op) {
  return op == Op::kSll || op == Op::kSrl || op == Op::kSra;
}

/// By funct5, which an instruction of the A extension keeps as its immediate.
enum class Atomic : std::uint8_t {
  kAdd,
  kSwap,
  kLoadReserved,
  kStoreConditional,
  kXor,
  kOr = 8,
  kAnd = 12,
  kMin = 16,
  kMax = 20,
  kMinUnsigned = 24,
  kMaxUnsigned = 28
};

inline constexpr unsigned kRegisters = 32;
inline constexpr unsigned kReturnAddressRegister = 1;
inline constexpr unsigned kStackPointerRegister = 2;
/// Takes the writes to x0, so that no instruction has to test for them.
inline constexpr unsigned kDiscardRegister = kRegisters;

struct Instruction {
  Op op;
  std::uint8_t rd;
  std::uint8_t rs1;
  std::uint8_t rs2;
  /// Sign-extended. Illegal and CSR instructions keep their whole encoding here, for mtval, and a
  /// fetch fault keeps its address.
  std::uint32_t immediate;
  std::uint8_t length;
  /// Of fetching: what a branch adds if it is taken, or what a shift may use at no cost.
  std::uint8_t spare_cycles;
  std::uint16_t cycles;
};

constexpr Instruction make_instruction(Op op, unsigned rd, unsigned rs1, unsigned rs2,
                                       std::uint32_t immediate) {
  return {op,
          static_cast<std::uint8_t>(rd == 0 ? kDiscardRegister : rd),
          static_cast<std::uint8_t>(rs1),
          static_cast<std::uint8_t>(rs2),
          immediate,
          4,
          0,
          0};
}

constexpr Instruction illegal_instruction(std::uint32_t bits) {
  return make_instruction(Op::kIllegal, 0, 0, 0, bits);
}

/// Bits `high` down to `low`, moved to start at bit `to`.
constexpr std::uint32_t field(std::uint32_t bits, unsigned high, unsigned low, unsigned to = 0) {
  return ((bits >> low) & ((2U << (high - low)) - 1)) << to;
}

constexpr std::uint32_t sign_extend(std::uint32_t value, unsigned width) {
  const std::uint32_t sign = 1U << (width - 1);
  return (value ^ sign) - sign;
}

constexpr bool is_compressed(std::uint32_t bits) { return (bits & 3) != 3; }

Instruction decode(std::uint32_t bits);
Instruction decode_compressed(std::uint16_t bits);

}  // namespace cmacsim::rv32
