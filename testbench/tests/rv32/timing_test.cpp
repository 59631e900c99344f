#include <boost/test/unit_test.hpp>
#include <utility>

#include "board.hpp"

namespace cmacsim::rv32::test {

BOOST_AUTO_TEST_SUITE(timing)

BOOST_AUTO_TEST_CASE(each_class_of_instruction_costs_its_own_setting) {
  const Timing timing{2, 3, 5, 7, 11, 13, 17, 19, 23, 29};
  const std::pair<const char*, unsigned> cases[] = {{"do_add", timing.alu},
                                                    {"do_mul", timing.multiply},
                                                    {"do_div", timing.divide},
                                                    {"do_lw", timing.load},
                                                    {"do_sb", timing.store},
                                                    {"do_not_taken", timing.branch_not_taken},
                                                    {"do_taken", timing.branch_taken},
                                                    {"do_jal", timing.jump},
                                                    {"do_jr", timing.jump},
                                                    {"do_mret", timing.jump},
                                                    {"do_read_mip", timing.system},
                                                    {"do_wfi", timing.system},
                                                    {"do_ecall", timing.trap}};
  for (const auto& [label, cycles] : cases) {
    Board board("snippets", timing);
    board.cpu.set_x(kA1, kScratch);
    board.cpu.set_csr(kMtvec, board.address("done"));
    board.cpu.set_pc(board.address(label));
    board.cpu.run(1);
    BOOST_TEST_INFO_SCOPE(label);
    BOOST_TEST(board.cpu.cycle() == cycles);
    BOOST_TEST(board.cpu.instructions() == (cycles == timing.trap ? 0U : 1U));
  }
}

BOOST_AUTO_TEST_CASE(settings_out_of_range_are_refused) {
  Timing timing;
  timing.divide = Timing::kMaxCycles + 1;
  BOOST_CHECK_EXCEPTION(Board("snippets", timing), std::invalid_argument, [](const auto& error) {
    return std::string(error.what()).find("divide") != std::string::npos;
  });
  Board board;
  for (const std::uint32_t size : {0U, 6U, Processor::kMaxRamSize + 4}) {
    BOOST_CHECK_THROW(Processor({board.memory.data(), size}, board), std::invalid_argument);
  }
}

BOOST_AUTO_TEST_CASE(mcycle_includes_device_stalls) {
  for (const auto& [wait_states, load_cycles] : {std::pair{0U, 2U}, {1, 2}, {2, 3}, {100, 101}}) {
    Board board;
    board.wait_states = wait_states;
    board.cpu.set_x(kA1, kJobRegister);
    board.run_snippet("time_a_load");
    BOOST_TEST(board.cpu.x(kS2) - board.cpu.x(kS0) == 2 + load_cycles);
    BOOST_TEST(board.cpu.x(kS3) - board.cpu.x(kS1) == 3U);
    BOOST_TEST(board.cpu.stall_cycles() == load_cycles - 2);
    const Board::BusEvent expected{2, board.address("time_a_load") + 8, kJobRegister, 4, 0};
    BOOST_CHECK(board.trace == std::vector{expected});
  }
}

BOOST_FIXTURE_TEST_CASE(firmware_sets_the_counters_but_not_the_time, Board) {
  cpu.set_x(kA0, UINT32_MAX);
  run_snippet("set_counters");
  BOOST_TEST(cpu.x(kS0) == UINT32_MAX);
  BOOST_TEST(cpu.x(kS1) == 1U);
  BOOST_TEST(cpu.x(kS2) == UINT32_MAX);
  BOOST_TEST(cpu.x(kS3) == 1U);
  BOOST_TEST(cpu.x(kS4) == 10U);
  BOOST_TEST(cpu.cycle() == 11U);
}

BOOST_FIXTURE_TEST_CASE(a_device_or_a_write_to_mie_ends_the_run_after_the_instruction, Board) {
  cpu.set_x(kA1, kJobRegister);
  for (const char* label : {"do_sw", "do_write_mie"}) {
    cpu.set_pc(address(label));
    BOOST_CHECK(cpu.run(1000) == Stop::kPaused);
    BOOST_TEST(cpu.pc() == address(label) + 4);
  }
}

BOOST_AUTO_TEST_CASE(results_are_the_same_however_a_run_is_sliced_or_routed) {
  Board whole(Mode::kInterrupts);
  whole.finish();
  BOOST_TEST(whole.word(whole.address("results")) == 40U);
  BOOST_TEST(whole.word(whole.address("software_interrupts")) > 10U);
  BOOST_TEST(whole.cpu.sleep_cycles() > 0U);

  for (const std::uint64_t quantum : {1, 2, 3, 7, 64, 1000}) {
    Board sliced(Mode::kInterrupts);
    const bool routed = quantum % 2 == 0;
    if (routed) sliced.cpu.route({{kRamBase, Board::kRamSize}});
    sliced.finish(quantum);
    BOOST_TEST_INFO_SCOPE("quantum " << quantum);
    BOOST_TEST(sliced.uart == whole.uart);
    BOOST_TEST(sliced.cpu.cycle() == whole.cpu.cycle());
    BOOST_TEST(sliced.cpu.instructions() == whole.cpu.instructions());
    BOOST_TEST(sliced.cpu.sleep_cycles() == whole.cpu.sleep_cycles());
    BOOST_TEST(sliced.cpu.stall_cycles() == whole.cpu.stall_cycles());
    BOOST_CHECK(sliced.memory == whole.memory);
    BOOST_CHECK((sliced.trace == whole.trace) != routed);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
