#include <boost/test/unit_test.hpp>

#include "board.hpp"

namespace cmacsim::rv32::test {
namespace {

constexpr std::uint32_t kMieBit = 8;
constexpr std::uint32_t kMpieBit = 0x80;
constexpr std::uint32_t kMachineMode = 0x1800;
constexpr std::uint32_t kAllLines = 0x888;

}  // namespace

BOOST_AUTO_TEST_SUITE(traps)

BOOST_AUTO_TEST_CASE(exceptions_set_the_cause_the_pc_and_the_value) {
  struct Case {
    const char* label;
    std::uint32_t a1, mcause, mtval;
  };
  const Case cases[] = {
      {"do_float", 0, 2, 0x00007053},
      {"do_absent_csr", 0, 2, 0x18002573},
      {"do_write_read_only", 0, 2, 0xc0062073},
      {"done", 0, 3, kRamBase},
      {"do_lw", kJobRegister + 2, 4, kJobRegister + 2},
      {"do_lw", 16, 5, 16},
      {"do_lb", kRamBase + Board::kRamSize, 5, kRamBase + Board::kRamSize},
      {"do_sw", kRamBase + Board::kRamSize - 2, 6, kRamBase + Board::kRamSize - 2},
      {"do_sw", kRamBase - 4, 7, kRamBase - 4},
      {"do_ecall", 0, 11, 0}};
  for (const Case& test : cases) {
    Board board;
    Processor& cpu = board.cpu;
    cpu.set_x(kA0, 123);
    cpu.set_x(kA1, test.a1);
    cpu.set_csr(kMstatus, kMieBit);
    cpu.set_csr(kMtvec, board.address("skipping_handler") + 1);
    cpu.set_pc(board.address(test.label));
    cpu.run(1);
    BOOST_TEST_INFO_SCOPE(test.label << ", cause " << test.mcause);
    BOOST_TEST(cpu.pc() == board.address("skipping_handler"));
    BOOST_TEST(*cpu.csr(kMcause) == test.mcause);
    BOOST_TEST(*cpu.csr(kMtval) == test.mtval);
    BOOST_TEST(*cpu.csr(kMepc) == board.address(test.label));
    BOOST_TEST(*cpu.csr(kMstatus) == (kMachineMode | kMpieBit));
    BOOST_TEST(cpu.x(kA0) == 123U);
    BOOST_TEST(cpu.call_chain().at(1) == board.address(test.label));

    while (cpu.instructions() < 4) cpu.run(cpu.cycle() + 1);
    BOOST_TEST(cpu.pc() == board.address(test.label) + 4);
    BOOST_TEST(*cpu.csr(kMstatus) == (kMachineMode | kMpieBit | kMieBit));
    BOOST_TEST(cpu.call_chain().size() == 1U);
  }
}

BOOST_FIXTURE_TEST_CASE(fetches_outside_ram_fault, Board) {
  cpu.set_x(kA1, 0x1000);
  BOOST_TEST(describe(run_snippet("do_jr")) ==
             "instruction fetch outside RAM (address 0x00001000) at pc 0x00001000");

  const std::uint32_t end = kRamBase + kRamSize;
  set_word(end - 4, 0x00130000);  // the first half of a nop
  cpu.set_x(kA1, end - 2);
  const Trap trap = run_snippet("do_jr");
  BOOST_CHECK(trap.cause == Cause::kFetchFault);
  BOOST_TEST(trap.pc == end - 2);
  BOOST_TEST(trap.value == end);
}

BOOST_AUTO_TEST_CASE(a_missing_or_parked_handler_stops_at_the_trap) {
  for (const std::string handler : {"", "park", "parked_handler"}) {
    Board board;
    if (!handler.empty()) board.cpu.set_csr(kMtvec, board.address(handler));
    BOOST_CHECK(board.run_snippet("do_ecall").cause == Cause::kEnvironmentCall);
    BOOST_CHECK(board.cpu.crash()->kind == Crash::Kind::kNoHandler);
    BOOST_TEST(board.cpu.pc() == board.address("do_ecall"));
    BOOST_CHECK(board.cpu.run(100) == Stop::kCrashed);
  }
}

BOOST_AUTO_TEST_CASE(a_fault_loop_stops_and_names_the_fault_that_began_it) {
  for (const std::string handler : {"retrying_handler", "faulting_handler"}) {
    Board board;
    board.cpu.set_csr(kMtvec, board.address(handler));
    BOOST_TEST(board.run_snippet("do_lw").pc == board.address("do_lw"));
    const Crash& crash = *board.cpu.crash();
    BOOST_CHECK(crash.kind == Crash::Kind::kFaultLoop);
    BOOST_TEST(crash.call_chain == std::vector{board.address("do_lw")});
    const char* ending = handler == "retrying_handler" ? "repeats" : "loop: store access fault";
    BOOST_TEST(describe(crash).find(ending) != std::string::npos, describe(crash));
  }
}

BOOST_FIXTURE_TEST_CASE(many_handled_traps_are_not_a_fault_loop, Board) {
  cpu.set_csr(kMtvec, address("skipping_handler"));
  cpu.set_x(kA0, 5000);
  BOOST_CHECK(run_snippet("many_ecalls").cause == Cause::kBreakpoint);
  BOOST_TEST(cpu.x(kA0) == 0U);
}

BOOST_FIXTURE_TEST_CASE(interrupts_go_by_priority_to_their_vectors, Board) {
  const Interrupt by_priority[] = {Interrupt::kExternal, Interrupt::kSoftware, Interrupt::kTimer};
  for (const Interrupt line : by_priority) cpu.set_interrupt(line, true);
  cpu.set_csr(kMie, UINT32_MAX);
  BOOST_TEST(*cpu.csr(kMie) == kAllLines);
  cpu.set_csr(kMtvec, kScratch + 1);
  for (const Interrupt line : by_priority) {
    cpu.set_pc(address("do_add"));
    cpu.set_csr(kMstatus, kMieBit);
    cpu.run(cpu.cycle() + 1);
    const auto number = static_cast<unsigned>(line);
    BOOST_TEST(cpu.pc() == kScratch + 4 * number);
    BOOST_TEST(*cpu.csr(kMcause) == (0x80000000 | number));
    BOOST_TEST(*cpu.csr(kMepc) == address("do_add"));
    cpu.set_interrupt(line, false);
  }
}

BOOST_AUTO_TEST_CASE(a_pending_interrupt_is_taken_as_soon_as_it_is_enabled) {
  for (const std::string label : {"do_enable_interrupts", "do_write_mie", "do_mret"}) {
    Board board;
    board.cpu.set_interrupt(Interrupt::kTimer, true);
    board.cpu.set_x(kA0, kAllLines);
    board.cpu.set_csr(kMstatus, label == "do_write_mie" ? kMieBit : kMpieBit);
    board.cpu.set_csr(kMie, label == "do_write_mie" ? 0 : kAllLines);
    board.cpu.set_csr(kMepc, board.address(label) + 4);
    const Trap trap = board.run_snippet(label);
    BOOST_CHECK(trap.cause == Cause::kTimerInterrupt);
    BOOST_TEST(trap.pc == board.address(label) + 4);
  }
}

BOOST_AUTO_TEST_CASE(a_line_raised_during_an_access_interrupts_the_next_instruction) {
  struct RaisingBoard : Board {
    Response read(std::uint32_t, unsigned, std::uint64_t cycle) override {
      cpu.set_interrupt(Interrupt::kExternal, true);
      return {cycle};
    }
  } board;
  board.run_snippet("do_lw");  // decoding would also make the processor look at the lines
  board.cpu.set_interrupt(Interrupt::kExternal, false);
  board.cpu.set_csr(kMstatus, kMieBit);
  board.cpu.set_csr(kMie, kAllLines);
  const Trap trap = board.run_snippet("do_lw");
  BOOST_CHECK(trap.cause == Cause::kExternalInterrupt);
  BOOST_TEST(trap.pc == board.address("do_lw") + 4);
}

BOOST_FIXTURE_TEST_CASE(wfi_sleeps_until_an_enabled_line_rises_even_with_interrupts_off, Board) {
  cpu.set_csr(kMie, 1U << 11);
  cpu.set_interrupt(Interrupt::kTimer, true);
  cpu.set_pc(address("do_wfi"));
  const std::uint64_t long_after = std::uint64_t{1} << 40;
  cpu.run(long_after);
  BOOST_TEST(cpu.asleep());
  BOOST_TEST(cpu.sleep_cycles() == long_after - 3);
  BOOST_TEST(*cpu.csr(kMcycleh) == 256U);

  cpu.set_interrupt(Interrupt::kExternal, true);
  BOOST_CHECK(cpu.run(2 * long_after) == Stop::kCrashed);
  BOOST_CHECK(cpu.crash()->trap.cause == Cause::kBreakpoint);
  BOOST_TEST(cpu.cycle() == long_after + 2);
}

BOOST_FIXTURE_TEST_CASE(reading_mip_asks_the_devices_for_their_lines, Board) {
  write(cmac::map::kSoftwareInterrupt, 4, 1, 0);
  run_snippet("do_read_mip");
  BOOST_TEST(cpu.x(kA0) == 8U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
