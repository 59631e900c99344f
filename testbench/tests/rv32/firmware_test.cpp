#include <boost/test/unit_test.hpp>

#include "board.hpp"
#include "rv32/source_map.hpp"

namespace cmacsim::rv32::test {
namespace {

std::vector<SourceFrame> backtrace_of_crash(Board& board) {
  BOOST_REQUIRE(board.finish() == Stop::kCrashed);
  return SourceMap(board.elf).backtrace(board.cpu.crash()->call_chain);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(firmware)

BOOST_AUTO_TEST_CASE(the_c_library_constructors_and_the_exit_status_work) {
  Board board(Mode::kLibrary);
  board.set_word(board.address("ticks"), 99);  // hardware does not clear RAM
  board.finish();
  BOOST_TEST(board.uart == "1 1 11 0 0.667 full\ndestroyed\n");
  BOOST_TEST(board.exit_status().value() == 42U);
  BOOST_TEST(board.word(board.address("ticks")) == 0U);
}

BOOST_AUTO_TEST_CASE(firmware_can_handle_exceptions_itself) {
  Board board("own_handler");
  board.finish();
  BOOST_TEST(board.exit_status().value() == 11U);
}

BOOST_AUTO_TEST_CASE(an_access_is_traced_through_inlined_and_real_calls_after_a_longjmp) {
  Board board(Mode::kReservedAddress);
  const auto frames = backtrace_of_crash(board);
  BOOST_TEST(board.chain_at_error == board.cpu.crash()->call_chain);
  BOOST_TEST(board.cpu.crash()->trap.value == kJobRegister + 0x100);

  const std::pair<const char*, const char*> expected[] = {
      {"read_register(unsigned long)", "access"},
      {"read_result(unsigned long)", "inlined call"},
      {"collect(unsigned long)", "outer inlined call"},
      {"main", "call"}};
  BOOST_REQUIRE_EQUAL(frames.size(), 5U);
  for (std::size_t i = 0; i < std::size(expected); ++i) {
    BOOST_TEST(frames[i].function == expected[i].first);
    BOOST_TEST(frames[i].line == marked_line(expected[i].second));
    BOOST_TEST(frames[i].file == CMACSIM_SOURCE_DIR
               "/testbench/tests/rv32/firmware/application.cpp");
    BOOST_TEST(frames[i].inlined == (i < 2));
  }
  BOOST_TEST(frames[4].function == "_start");
}

BOOST_AUTO_TEST_CASE(a_crash_in_a_lambda_has_its_line) {
  Board board(Mode::kLambda);
  const SourceFrame frame = backtrace_of_crash(board).front();
  BOOST_TEST(frame.function == "operator()");
  BOOST_TEST(frame.line == marked_line("lambda"));
}

BOOST_AUTO_TEST_CASE(a_failed_assert_prints_and_crashes) {
  Board board(Mode::kAssert);
  BOOST_TEST(backtrace_of_crash(board).front().function == "abort");
  BOOST_TEST(board.uart.find("total == 0") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(without_debug_information_functions_still_have_names) {
  Board board(Mode::kReservedAddress, "stripped");
  const SourceFrame frame = backtrace_of_crash(board).front();
  BOOST_TEST(frame.function == "collect(unsigned long)");
  BOOST_TEST(frame.file.empty());
}

BOOST_AUTO_TEST_CASE(a_null_pc_is_not_mistaken_for_a_function_that_the_linker_dropped) {
  const ElfFile elf(firmware_path("application"));
  BOOST_TEST(describe(SourceMap(elf).locate(0).at(0)) == "unknown function (pc 0x00000000)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
