#include "rv32/instruction.hpp"

namespace cmacsim::rv32 {
namespace {

/// The three-bit register fields name x8 to x15.
unsigned short_register(std::uint32_t bits, unsigned low) { return 8 + field(bits, low + 2, low); }

std::uint32_t six_bit_immediate(std::uint32_t bits) {
  return sign_extend(field(bits, 12, 12, 5) | field(bits, 6, 2), 6);
}

Instruction compressed_shift(Op op, unsigned rd, std::uint32_t bits) {
  if (field(bits, 12, 12) != 0) return illegal_instruction(bits);  // 32 places or more
  return make_instruction(op, rd, rd, 0, field(bits, 6, 2));
}

Instruction quadrant0(std::uint32_t bits) {
  const unsigned data = short_register(bits, 2);
  const unsigned base = short_register(bits, 7);
  const std::uint32_t offset = field(bits, 12, 10, 3) | field(bits, 6, 6, 2) | field(bits, 5, 5, 6);
  switch (field(bits, 15, 13)) {
    case 0: {  // c.addi4spn
      const std::uint32_t immediate = field(bits, 12, 11, 4) | field(bits, 10, 7, 6) |
                                      field(bits, 6, 6, 2) | field(bits, 5, 5, 3);
      if (immediate == 0) return illegal_instruction(bits);
      return make_instruction(Op::kAddi, data, kStackPointerRegister, 0, immediate);
    }
    case 2:
      return make_instruction(Op::kLw, data, base, 0, offset);
    case 6:
      return make_instruction(Op::kSw, 0, base, data, offset);
    default:
      return illegal_instruction(bits);
  }
}

Instruction compressed_arithmetic(std::uint32_t bits) {
  constexpr Op kOps[] = {Op::kSub, Op::kXor, Op::kOr, Op::kAnd};
  const unsigned rd = short_register(bits, 7);
  switch (field(bits, 11, 10)) {
    case 0:
      return compressed_shift(Op::kSrli, rd, bits);
    case 1:
      return compressed_shift(Op::kSrai, rd, bits);
    case 2:
      return make_instruction(Op::kAndi, rd, rd, 0, six_bit_immediate(bits));
    default:
      if (field(bits, 12, 12) != 0) return illegal_instruction(bits);
      return make_instruction(kOps[field(bits, 6, 5)], rd, rd, short_register(bits, 2), 0);
  }
}

Instruction lui_or_addi16sp(unsigned rd, std::uint32_t bits) {
  if (six_bit_immediate(bits) == 0) return illegal_instruction(bits);
  if (rd != kStackPointerRegister) {
    return make_instruction(Op::kAddi, rd, 0, 0, six_bit_immediate(bits) << 12);
  }
  const std::uint32_t immediate = field(bits, 12, 12, 9) | field(bits, 6, 6, 4) |
                                  field(bits, 5, 5, 6) | field(bits, 4, 3, 7) |
                                  field(bits, 2, 2, 5);
  return make_instruction(Op::kAddi, rd, rd, 0, sign_extend(immediate, 10));
}

Instruction compressed_jump(unsigned rd, std::uint32_t bits) {
  const std::uint32_t offset = field(bits, 12, 12, 11) | field(bits, 11, 11, 4) |
                               field(bits, 10, 9, 8) | field(bits, 8, 8, 10) |
                               field(bits, 7, 7, 6) | field(bits, 6, 6, 7) | field(bits, 5, 3, 1) |
                               field(bits, 2, 2, 5);
  return make_instruction(Op::kJal, rd, 0, 0, sign_extend(offset, 12));
}

Instruction compressed_branch(Op op, std::uint32_t bits) {
  const std::uint32_t offset = field(bits, 12, 12, 8) | field(bits, 11, 10, 3) |
                               field(bits, 6, 5, 6) | field(bits, 4, 3, 1) | field(bits, 2, 2, 5);
  return make_instruction(op, 0, short_register(bits, 7), 0, sign_extend(offset, 9));
}

Instruction quadrant1(std::uint32_t bits) {
  const unsigned rd = field(bits, 11, 7);
  switch (field(bits, 15, 13)) {
    case 0:
      return make_instruction(Op::kAddi, rd, rd, 0, six_bit_immediate(bits));
    case 1:
      return compressed_jump(kReturnAddressRegister, bits);
    case 2:  // c.li
      return make_instruction(Op::kAddi, rd, 0, 0, six_bit_immediate(bits));
    case 3:
      return lui_or_addi16sp(rd, bits);
    case 4:
      return compressed_arithmetic(bits);
    case 5:
      return compressed_jump(0, bits);
    case 6:
      return compressed_branch(Op::kBeq, bits);
    default:
      return compressed_branch(Op::kBne, bits);
  }
}

/// c.mv, c.add, c.jr, c.jalr and c.ebreak.
Instruction move_or_jump(unsigned rd, unsigned rs2, std::uint32_t bits) {
  const bool second_form = field(bits, 12, 12) != 0;
  if (rs2 != 0) return make_instruction(Op::kAdd, rd, second_form ? rd : 0, rs2, 0);
  if (rd != 0) {
    return make_instruction(Op::kJalr, second_form ? kReturnAddressRegister : 0, rd, 0, 0);
  }
  return second_form ? make_instruction(Op::kEbreak, 0, 0, 0, 0) : illegal_instruction(bits);
}

Instruction quadrant2(std::uint32_t bits) {
  const unsigned rd = field(bits, 11, 7);
  const unsigned rs2 = field(bits, 6, 2);
  switch (field(bits, 15, 13)) {
    case 0:
      return compressed_shift(Op::kSlli, rd, bits);
    case 2:
      if (rd == 0) return illegal_instruction(bits);
      return make_instruction(Op::kLw, rd, kStackPointerRegister, 0,
                              field(bits, 12, 12, 5) | field(bits, 6, 4, 2) | field(bits, 3, 2, 6));
    case 4:
      return move_or_jump(rd, rs2, bits);
    case 6:
      return make_instruction(Op::kSw, 0, kStackPointerRegister, rs2,
                              field(bits, 12, 9, 2) | field(bits, 8, 7, 6));
    default:
      return illegal_instruction(bits);
  }
}

}  // namespace

Instruction decode_compressed(std::uint16_t bits) {
  const unsigned quadrant = field(bits, 1, 0);
  Instruction instruction = quadrant == 0   ? quadrant0(bits)
                            : quadrant == 1 ? quadrant1(bits)
                                            : quadrant2(bits);
  instruction.length = 2;
  return instruction;
}

}  // namespace cmacsim::rv32
