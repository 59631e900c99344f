#include <boost/test/unit_test.hpp>

#include "random_program.hpp"
#include "rv32/processor.hpp"
#include "unicorn_machine.hpp"

namespace cmacsim::rv32::test {
namespace {

using RegisterFile = std::array<std::uint32_t, kRegisters>;

struct NoDevices : Devices {
  Response read(std::uint32_t, unsigned, std::uint64_t cycle) override { return {cycle, 0, true}; }
  Response write(std::uint32_t, unsigned, std::uint32_t, std::uint64_t cycle) override {
    return {cycle, 0, true};
  }
};

template <typename Machine>
RegisterFile registers_of(const Machine& machine) {
  RegisterFile values{};
  for (unsigned x = 1; x < kRegisters; ++x) values[x] = machine.x(x);
  return values;
}

/// Steps the processor from Unicorn's hook, since a wrong value is usually overwritten soon.
struct LockStep {
  void before_instruction(std::uint64_t pc) {
    if (!agreed) return;
    agreed = cpu.pc() == pc && registers_of(cpu) == registers_of(oracle);
    if (agreed) cpu.run(cpu.cycle() + 1);
  }

  Processor& cpu;
  UnicornMachine& oracle;
  bool agreed = true;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(oracle)

BOOST_AUTO_TEST_CASE(random_programs_agree_with_unicorn_at_every_instruction) {
  for (unsigned seed = 1; seed <= 200; ++seed) {
    RandomProgram program(seed);
    auto stepped_memory = program.memory;
    auto whole_memory = program.memory;
    NoDevices devices;
    UnicornMachine oracle({program.memory.data(), RandomProgram::kRamSize});
    Processor stepped({stepped_memory.data(), RandomProgram::kRamSize}, devices);
    Processor whole({whole_memory.data(), RandomProgram::kRamSize}, devices);
    for (unsigned x = 1; x < kRegisters; ++x) {
      oracle.set_x(x, program.registers[x]);
      stepped.set_x(x, program.registers[x]);
      whole.set_x(x, program.registers[x]);
    }

    LockStep lock_step{stepped, oracle};
    oracle.on_each_instruction(lock_step);
    oracle.run(kRamBase, program.end);
    whole.run(1'000'000);

    BOOST_TEST_INFO_SCOPE("seed " << seed << ", pc " << std::hex << stepped.pc());
    BOOST_TEST_REQUIRE(lock_step.agreed);
    BOOST_TEST(whole.pc() == program.end);
    BOOST_TEST(whole.instructions() > 500U);
    BOOST_TEST(whole.instructions() == stepped.instructions());
    BOOST_TEST(whole.cycle() == stepped.cycle());
    BOOST_CHECK(registers_of(whole) == registers_of(oracle));
    BOOST_CHECK(whole_memory == program.memory);
  }
}

BOOST_AUTO_TEST_CASE(backward_offsets_that_random_programs_do_not_reach) {
  BOOST_TEST(decode_compressed(0xd001).immediate == -256U);  // c.beqz
  BOOST_TEST(decode_compressed(0xdc7d).immediate == -2U);
  BOOST_TEST(decode_compressed(0xb001).immediate == -2048U);  // c.j
  BOOST_TEST(decode_compressed(0xbffd).immediate == -2U);
  BOOST_TEST(decode(0x80000063).immediate == -4096U);  // beq
  BOOST_TEST(decode(0xfe000fe3).immediate == -2U);
  BOOST_TEST(decode(0x8000006f).immediate == -0x100000U);  // jal
}

BOOST_AUTO_TEST_CASE(reserved_encodings_and_other_extensions_are_illegal) {
  // Zero, c.addi4spn 0, c.flw, c.lui 0, c.addi16sp 0, c.srli 32, c.subw, c.lwsp x0, c.jr x0.
  for (const std::uint16_t bits :
       {0x0000, 0x0004, 0x6000, 0x6081, 0x6101, 0x9001, 0x9c01, 0x4002, 0x8002}) {
    BOOST_TEST((decode_compressed(bits).op == Op::kIllegal), std::hex << bits);
  }
  // ld, sd, slli 32, addw, amoadd.d, andn, sret, jalr and a branch with a reserved funct3.
  for (const std::uint32_t bits : {0x00003003, 0x00003023, 0x02001013, 0x0000003b, 0x0000302f,
                                   0x40007033, 0x10200073, 0x00001067, 0x00002063}) {
    BOOST_TEST((decode(bits).op == Op::kIllegal), std::hex << bits);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
