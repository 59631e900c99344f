// Single instructions, put straight into RAM.
#include <boost/test/unit_test.hpp>

#include "board.hpp"
#include "rv32/extensions.hpp"

namespace cmacsim::rv32::test {
namespace {

constexpr std::uint32_t kCode = kScratch + 0x1000;

// a0 = a1 op a2
constexpr std::uint32_t on_registers(std::uint32_t funct7, std::uint32_t funct3,
                                     std::uint32_t opcode = 0x33) {
  return funct7 << 25 | kA2 << 20 | kA1 << 15 | funct3 << 12 | kA0 << 7 | opcode;
}
constexpr std::uint32_t atomic(std::uint32_t funct5) { return on_registers(funct5 << 2, 2, 0x2F); }
constexpr std::uint32_t kLoadReserved = atomic(2) & ~(31 << 20);
constexpr std::uint32_t kLoadWord = on_registers(0, 2, 0x03) & ~(31 << 20);

// Each goes to a word of its own, as the processor keeps what it has decoded.
void execute(Board& board, std::uint32_t instruction, std::uint32_t a1, std::uint32_t a2) {
  const std::uint32_t pc = kCode + 4 * board.cpu.cycle();
  board.set_word(pc, instruction);
  board.cpu.set_x(kA1, a1);
  board.cpu.set_x(kA2, a2);
  board.cpu.set_pc(pc);
  board.cpu.run(board.cpu.cycle() + 1);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cores)

// The cycles are those of each core's RTL.
BOOST_AUTO_TEST_CASE(costs_follow_the_core_and_the_operands) {
  const struct {
    std::uint32_t instruction, a1, a2, on_ibex, on_pico;
  } cases[] = {{on_registers(0, 0), 1, 2, 1, 3},   {on_registers(0, 1), 1, 31, 1, 14},
               {on_registers(0, 1), 1, 4, 1, 5},   {on_registers(1, 0), 5, 7, 3, 40},
               {on_registers(1, 1), 5, 7, 4, 72},  {on_registers(1, 4), 35, 7, 37, 40},
               {on_registers(1, 4), 35, 0, 2, 40}, {kLoadWord, kScratch, 0, 2, 5}};
  for (const auto& [instruction, a1, a2, on_ibex, on_pico] : cases) {
    for (const Core core : {Core::kIbex, Core::kPicoRv32}) {
      Timing timing;
      timing.core = core;
      Board board("snippets", timing);
      execute(board, instruction, a1, a2);
      BOOST_TEST(board.cpu.cycle() == (core == Core::kIbex ? on_ibex : on_pico));
    }
  }
}

BOOST_AUTO_TEST_CASE(each_atomic_gives_the_old_word_and_leaves_the_new) {
  constexpr std::uint32_t kOld = 0xFFFFFF0C;
  const std::pair<std::uint32_t, std::uint32_t> cases[] = {
      {0x00, kOld + 10}, {0x01, 10}, {0x04, kOld ^ 10}, {0x08, kOld | 10}, {0x0C, 8},
      {0x10, kOld},      {0x14, 10}, {0x18, 10},        {0x1C, kOld}};
  for (const auto& [funct5, word] : cases) {
    Board board;
    board.set_word(kScratch, kOld);
    execute(board, atomic(funct5), kScratch, 10);
    BOOST_TEST(board.cpu.x(kA0) == kOld);
    BOOST_TEST(board.word(kScratch) == word);
  }
}

BOOST_FIXTURE_TEST_CASE(a_conditional_store_needs_its_reservation_and_uses_it_up, Board) {
  execute(*this, kLoadReserved, kScratch, 0);
  execute(*this, atomic(3), kScratch, 7);
  BOOST_TEST(cpu.x(kA0) == 0U);
  execute(*this, atomic(3), kScratch, 8);
  BOOST_TEST(cpu.x(kA0) == 1U);
  execute(*this, kLoadReserved, kScratch + 4, 0);
  execute(*this, atomic(3), kScratch, 9);
  BOOST_TEST(word(kScratch) == 7U);
}

BOOST_AUTO_TEST_CASE(another_extensions_instruction_is_named) {
  const std::pair<std::uint32_t, const char*> cases[] = {
      {0x00107053, "floating point"}, {0x00052507, "floating point"}, {0x6108, "floating point"},
      {0x02008057, "vectors"},        {0x40b57533, "bit manip"},      {0x00b5053b, "RV64"},
      {0x0eb55533, "Zicond"},         {0x10200073, "supervisor"},     {0x0000000b, "custom"}};
  for (const auto& [bits, name] : cases) {
    BOOST_TEST_REQUIRE(extension_of(bits) != nullptr);
    BOOST_TEST(std::string(extension_of(bits)).find(name) != std::string::npos, bits);
  }
  BOOST_TEST(!extension_of(0));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
