#include "rv32/instruction.hpp"

namespace cmacsim::rv32 {
namespace {

enum Opcode : std::uint8_t {
  kOpcodeLoad = 0x03,
  kOpcodeFence = 0x0f,
  kOpcodeImmediate = 0x13,
  kOpcodeAuipc = 0x17,
  kOpcodeStore = 0x23,
  kOpcodeAtomic = 0x2f,
  kOpcodeRegister = 0x33,
  kOpcodeLui = 0x37,
  kOpcodeBranch = 0x63,
  kOpcodeJalr = 0x67,
  kOpcodeJal = 0x6f,
  kOpcodeSystem = 0x73,
};

// Each table is indexed by funct3.
constexpr Op kNone = Op::kIllegal;
constexpr Op kLoads[] = {Op::kLb, Op::kLh, Op::kLw, kNone, Op::kLbu, Op::kLhu, kNone, kNone};
constexpr Op kStores[] = {Op::kSb, Op::kSh, Op::kSw, kNone, kNone, kNone, kNone, kNone};
constexpr Op kFences[] = {Op::kFence, Op::kFenceI, kNone, kNone, kNone, kNone, kNone, kNone};
constexpr Op kBranches[] = {Op::kBeq, Op::kBne, kNone,     kNone,
                            Op::kBlt, Op::kBge, Op::kBltu, Op::kBgeu};
constexpr Op kImmediateOps[] = {Op::kAddi, Op::kSlli, Op::kSlti, Op::kSltiu,
                                Op::kXori, Op::kSrli, Op::kOri,  Op::kAndi};
constexpr Op kRegisterOps[] = {Op::kAdd, Op::kSll, Op::kSlt, Op::kSltu,
                               Op::kXor, Op::kSrl, Op::kOr,  Op::kAnd};
constexpr Op kAlternateOps[] = {Op::kSub, kNone, kNone, kNone, kNone, Op::kSra, kNone, kNone};
constexpr Op kMultiplyOps[] = {Op::kMul, Op::kMulh, Op::kMulhsu, Op::kMulhu,
                               Op::kDiv, Op::kDivu, Op::kRem,    Op::kRemu};
constexpr Op kCsrOps[] = {kNone, Op::kCsrrw,  Op::kCsrrs,  Op::kCsrrc,
                          kNone, Op::kCsrrwi, Op::kCsrrsi, Op::kCsrrci};

constexpr unsigned kAlternateFunct7 = 0x20;

Op register_op(unsigned funct3, unsigned funct7) {
  if (funct7 == 0) return kRegisterOps[funct3];
  if (funct7 == 1) return kMultiplyOps[funct3];
  return funct7 == kAlternateFunct7 ? kAlternateOps[funct3] : kNone;
}

Op immediate_op(unsigned funct3, unsigned funct7) {
  const Op op = kImmediateOps[funct3];
  if ((op != Op::kSlli && op != Op::kSrli) || funct7 == 0) return op;
  return op == Op::kSrli && funct7 == kAlternateFunct7 ? Op::kSrai : kNone;
}

Op atomic_op(std::uint32_t bits) {
  constexpr unsigned kWord = 2;
  const unsigned funct5 = field(bits, 31, 27);
  const auto kind = static_cast<Atomic>(funct5);
  if (field(bits, 14, 12) != kWord) return kNone;
  if (kind == Atomic::kLoadReserved) return field(bits, 24, 20) == 0 ? Op::kLr : kNone;
  if (kind == Atomic::kStoreConditional) return Op::kSc;
  return kind == Atomic::kSwap || funct5 % 4 == 0 ? Op::kAmo : kNone;
}

Op system_op(std::uint32_t bits, unsigned funct3) {
  switch (bits) {
    case 0x00000073:
      return Op::kEcall;
    case 0x00100073:
      return Op::kEbreak;
    case 0x30200073:
      return Op::kMret;
    case 0x10500073:
      return Op::kWfi;
    default:
      return kCsrOps[funct3];
  }
}

}  // namespace

Instruction decode(std::uint32_t bits) {
  const unsigned rd = field(bits, 11, 7);
  const unsigned funct3 = field(bits, 14, 12);
  const unsigned funct7 = field(bits, 31, 25);
  const std::uint32_t i_immediate = sign_extend(field(bits, 31, 20), 12);
  const std::uint32_t u_immediate = field(bits, 31, 12, 12);
  const auto make = [&](Op op, std::uint32_t immediate) {
    if (op == kNone) return illegal_instruction(bits);
    return make_instruction(op, rd, field(bits, 19, 15), field(bits, 24, 20), immediate);
  };

  switch (field(bits, 6, 0)) {
    case kOpcodeLui:
      return make_instruction(Op::kAddi, rd, 0, 0, u_immediate);
    case kOpcodeAuipc:
      return make(Op::kAuipc, u_immediate);
    case kOpcodeImmediate:
      return make(immediate_op(funct3, funct7), i_immediate);
    case kOpcodeRegister:
      return make(register_op(funct3, funct7), 0);
    case kOpcodeLoad:
      return make(kLoads[funct3], i_immediate);
    case kOpcodeStore:
      return make(kStores[funct3], sign_extend(funct7 << 5 | rd, 12));
    case kOpcodeAtomic:
      return make(atomic_op(bits), field(bits, 31, 27));
    case kOpcodeBranch:
      return make(kBranches[funct3], sign_extend(field(bits, 31, 31, 12) | field(bits, 30, 25, 5) |
                                                     field(bits, 11, 8, 1) | field(bits, 7, 7, 11),
                                                 13));
    case kOpcodeJal:
      return make(Op::kJal, sign_extend(field(bits, 31, 31, 20) | field(bits, 30, 21, 1) |
                                            field(bits, 20, 20, 11) | field(bits, 19, 12, 12),
                                        21));
    case kOpcodeJalr:
      return make(funct3 == 0 ? Op::kJalr : kNone, i_immediate);
    case kOpcodeFence:
      return make(kFences[funct3], 0);
    case kOpcodeSystem:
      return make(system_op(bits, funct3), bits);
    default:
      return illegal_instruction(bits);
  }
}

}  // namespace cmacsim::rv32
