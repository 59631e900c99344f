#include "random_program.hpp"

#include <cstring>
#include <random>

namespace cmacsim::rv32::test {
namespace {

// Random instructions leave these registers alone.
constexpr unsigned kStackBase = 2;
constexpr unsigned kDataBase = 15;
constexpr unsigned kLoopCounter = 31;

constexpr std::uint32_t kDataOffset = 0x8000;
constexpr std::uint32_t kCornerValues[] = {0,  1,      UINT32_MAX, 0x80000000, 0x7fffffff,
                                           31, 0x8000, 32,         0xffff,     0xfffffffe};

/// Lists the bits of `value` in the order given, as the specification's figures do.
std::uint32_t gather(std::uint32_t value, std::initializer_list<unsigned> bits) {
  std::uint32_t result = 0;
  for (const unsigned bit : bits) result = result << 1 | (value >> bit & 1);
  return result;
}

std::uint32_t i_type(unsigned opcode, unsigned rd, unsigned funct3, unsigned rs1,
                     std::uint32_t top) {
  return top << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
}

std::uint32_t b_type(unsigned funct3, unsigned rs1, unsigned rs2, std::uint32_t offset) {
  return i_type(0x63, gather(offset, {4, 3, 2, 1, 11}), funct3, rs1,
                gather(offset, {12, 10, 9, 8, 7, 6, 5}) << 5 | rs2);
}

std::uint32_t j_type(unsigned rd, std::uint32_t offset) {
  return gather(offset, {20, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 11, 19, 18, 17, 16, 15, 14, 13, 12})
             << 12 |
         rd << 7 | 0x6f;
}

class Generator {
 public:
  using Code = std::vector<std::uint16_t>;

  explicit Generator(unsigned seed) : random_(seed) {}

  std::uint32_t value() { return below(2) == 0 ? random_() : kCornerValues[below(10)]; }

  Code program() {
    Code code;
    for (int block = 0; block < 60; ++block) append_skip(code);
    append(code, i_type(0x13, kLoopCounter, 0, kLoopCounter, -1));
    append(code, b_type(0, kLoopCounter, 0, 8));
    append(code, j_type(0, -2 * code.size()));
    return code;
  }

 private:
  std::uint32_t below(std::uint32_t bound) { return random_() % bound; }
  std::uint32_t bits(unsigned count) { return below(1U << count); }
  unsigned one_of(std::initializer_list<unsigned> values) {
    return values.begin()[below(values.size())];
  }
  unsigned destination() {
    const unsigned x = below(kLoopCounter);
    return x == kStackBase || x == kDataBase ? destination() : x;
  }

  static void append(Code& code, std::uint32_t instruction) {
    code.push_back(instruction);
    if ((instruction & 3) == 3) code.push_back(instruction >> 16);
  }

  std::uint32_t full_size() {
    const unsigned rd = destination();
    const unsigned rs1 = bits(5);
    const unsigned rs2 = bits(5);
    const std::uint32_t immediate = value();
    switch (below(11)) {
      case 0:
        return i_type(0x13, rd, one_of({0, 2, 3, 4, 6, 7}), rs1, immediate);
      case 1:
        return i_type(0x13, rd, one_of({1, 5}), rs1, rs2);
      case 2:
        return i_type(0x13, rd, 5, rs1, 0x400 | rs2);
      case 3:
        return i_type(0x33, rd, bits(3), rs1, rs2);
      case 4:
        return i_type(0x33, rd, one_of({0, 5}), rs1, 0x400 | rs2);
      case 5:
      case 6:
        return i_type(0x33, rd, bits(3), rs1, 0x20 | rs2);
      case 7:
        return (immediate & ~0xfffU) | rd << 7 | one_of({0x17, 0x37});
      case 8:
        return i_type(0x03, rd, one_of({0, 1, 2, 4, 5}), kDataBase, bits(12));
      case 9:
        return i_type(0x23, rs1, below(3), kDataBase, immediate << 5 | rs2);
      default:  // on mscratch
        return i_type(0x73, rd, one_of({1, 2, 3, 5, 6, 7}), rs1, 0x340);
    }
  }

  std::uint32_t compressed() {
    const unsigned rd = std::max(destination(), 1U);
    const unsigned short_rd = below(7);  // not kDataBase
    const unsigned low = bits(5) << 2;
    const unsigned nonzero_low = (1 + below(31)) << 2;
    const unsigned top = bits(1) << 12;
    switch (below(11)) {
      case 0:  // c.addi4spn
        return (1 + below(255)) << 5 | short_rd << 2;
      case 1:  // c.lw, c.sw
        return one_of({0x4000, 0xc000}) | top | (low << 3 & 0x60) | (low << 5 & 0xc00) |
               (kDataBase - 8) << 7 | short_rd << 2;
      case 2:  // c.addi, c.li, c.lui
        return one_of({0x0001, 0x4001, 0x6001}) | top | rd << 7 | nonzero_low;
      case 3:  // c.srli, c.srai
        return one_of({0x8001, 0x8401}) | short_rd << 7 | nonzero_low;
      case 4:  // c.andi
        return 0x8801 | top | short_rd << 7 | low;
      case 5:  // c.sub, c.xor, c.or, c.and
        return 0x8c01 | short_rd << 7 | low;
      case 6:  // c.slli
        return 0x0002 | rd << 7 | nonzero_low;
      case 7:  // c.lwsp
        return 0x4002 | top | rd << 7 | low;
      case 8:  // c.swsp
        return 0xc002 | bits(11) << 2;
      default:  // c.mv, c.add
        return 0x8002 | top | rd << 7 | nonzero_low;
    }
  }

  Code straight_line() {
    Code code;
    for (unsigned count = 1 + below(below(8) == 0 ? 56 : 8); count > 0; --count) {
      append(code, below(3) == 0 ? compressed() : full_size());
    }
    if (below(4) == 0) {  // c.addi16sp, a copy of sp, and sp as it was
      append(code, 0x6101 | bits(1) << 12 | (1 + below(31)) << 2);
      append(code, i_type(0x13, destination(), 0, kStackBase, 0));
      append(code, i_type(0x13, kStackBase, 0, kDataBase, 0));
    }
    return code;
  }

  /// Some code, behind a branch or jump over it.
  void append_skip(Code& code) {
    const Code body = straight_line();
    const std::uint32_t size = 2 * body.size();
    const unsigned scratch = 5;
    switch (below(10)) {
      case 0:
        append(code, j_type(destination(), size + 4));
        break;
      case 1:  // auipc, then jalr, which must drop bit 0
        append(code, scratch << 7 | 0x17);
        append(code, i_type(0x67, destination(), 0, scratch, size + 8 + bits(1)));
        break;
      case 2:  // auipc, addi, then c.jr or c.jalr
        append(code, scratch << 7 | 0x17);
        append(code, i_type(0x13, scratch, 0, scratch, size + 10));
        append(code, one_of({0x8002, 0x9002}) | scratch << 7);
        break;
      case 3:  // c.j, c.jal
        append(code, one_of({0xa001, 0x2001}) |
                         gather(size + 2, {11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5}) << 2);
        break;
      case 4:  // c.beqz, c.bnez
      case 5:
        append(code, one_of({0xc001, 0xe001}) | gather(size + 2, {8, 4, 3}) << 10 | bits(3) << 7 |
                         gather(size + 2, {7, 6, 2, 1, 5}) << 2);
        break;
      default: {
        const unsigned funct3 = one_of({0, 1, 4, 5, 6, 7});
        const unsigned rs1 = bits(5);
        append(code, b_type(funct3, rs1, bits(5), size + 4));
      }
    }
    code.insert(code.end(), body.begin(), body.end());
    const Code after = straight_line();
    code.insert(code.end(), after.begin(), after.end());
  }

  std::mt19937 random_;
};

}  // namespace

RandomProgram::RandomProgram(unsigned seed) : memory(kRamSize) {
  Generator generator(seed);
  const Generator::Code code = generator.program();
  std::memcpy(memory.data(), code.data(), 2 * code.size());
  end = kRamBase + 2 * code.size();
  for (std::uint32_t offset = kDataOffset - 0x1000; offset < kDataOffset + 0x1000; offset += 4) {
    const std::uint32_t value = generator.value();
    std::memcpy(&memory[offset], &value, sizeof value);
  }
  for (unsigned x = 1; x < registers.size(); ++x) registers[x] = generator.value();
  registers[kStackBase] = registers[kDataBase] = kRamBase + kDataOffset;
  registers[kLoopCounter] = 3;
}

}  // namespace cmacsim::rv32::test
