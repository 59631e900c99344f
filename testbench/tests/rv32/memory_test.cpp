#include <boost/test/unit_test.hpp>

#include "board.hpp"

namespace cmacsim::rv32::test {
namespace {

constexpr std::uint32_t kAdd100ToA0 = 0x06450513;

/// The number of device accesses that a snippet makes with a1 = `address`.
std::size_t routed_accesses(Board& board, const char* label, std::uint32_t address) {
  board.trace.clear();
  board.cpu.set_x(kA1, address);
  board.run_snippet(label);
  return board.trace.size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(memory_accesses)

BOOST_AUTO_TEST_CASE(a_store_to_any_byte_of_decoded_code_takes_effect) {
  struct Case {
    int offset;
    std::uint32_t value, a0;
  };
  const Case cases[] = {{0, kAdd100ToA0, 101},
                        {2, 0x80670645, 101},  // its second half, and ret's first
                        {3, 0x00806710, 258},  // the top of its immediate
                        {-2, 0x05930000, 1}};  // from the page before: now it writes a1
  for (const bool routed : {false, true}) {
    for (const Case& test : cases) {
      Board board;
      if (routed) board.cpu.route({{kRamBase, Board::kRamSize}});
      board.cpu.set_x(kA1, test.value);
      board.cpu.set_x(kA2, board.address("patched") + test.offset);
      BOOST_CHECK(board.run_snippet("patch_and_rerun").cause == Cause::kBreakpoint);
      BOOST_TEST(board.cpu.x(kA0) == test.a0);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(code_written_from_outside_runs_after_ram_changed_or_fence_i, Board) {
  run_snippet("fence_and_run");
  set_word(address("patched"), kAdd100ToA0);
  run_snippet("fence_and_run");
  BOOST_TEST(cpu.x(kA0) == 101U);

  run_snippet("do_add");
  set_word(address("do_add"), kAdd100ToA0);
  cpu.ram_changed({address("do_add"), 4});
  run_snippet("do_add");
  BOOST_TEST(cpu.x(kA0) == 201U);
}

BOOST_FIXTURE_TEST_CASE(exactly_the_accesses_that_touch_a_route_go_to_the_devices, Board) {
  const AccessFilter route{{kScratch, 8}};
  cpu.route(route);
  for (const char* label : {"do_lw", "do_sw"}) {
    BOOST_TEST(routed_accesses(*this, label, kScratch - 4) == 0U);
    BOOST_TEST(routed_accesses(*this, label, kScratch - 3) == 1U);
    BOOST_TEST(routed_accesses(*this, label, kScratch + 1) == 4U);
    BOOST_TEST(routed_accesses(*this, label, kScratch + 4) == 1U);
    BOOST_TEST(routed_accesses(*this, label, kScratch + 8) == 0U);
  }
  cpu.route({{kScratch + 4, 4}, Access::kWrite});
  cpu.unroute(route);
  BOOST_TEST(routed_accesses(*this, "do_sw", kScratch) == 0U);
  BOOST_TEST(routed_accesses(*this, "do_sw", kScratch + 4) == 1U);
  BOOST_TEST(routed_accesses(*this, "do_lw", kScratch + 4) == 0U);
}

BOOST_FIXTURE_TEST_CASE(the_last_byte_of_ram_is_ram, Board) {
  cpu.set_x(kA0, 0x180);
  BOOST_TEST(routed_accesses(*this, "do_sb", kRamBase + kRamSize - 1) == 0U);
  BOOST_TEST(routed_accesses(*this, "do_lb", kRamBase + kRamSize - 1) == 0U);
  BOOST_TEST(cpu.x(kA0) == 0xffffff80);
}

BOOST_FIXTURE_TEST_CASE(narrow_device_accesses_use_only_their_own_bytes, Board) {
  wait_states = 0;
  cpu.set_x(kA0, 0x1234);
  routed_accesses(*this, "do_sb", kJobRegister);
  BOOST_TEST(*peek(kJobRegister) == 0x34U);
  for (const auto& [label, expected] : {std::pair{"do_lb", 0xffffff80}, {"do_lhu", 0x8180}}) {
    write(kJobRegister, 4, 0x18180, cpu.cycle());
    routed_accesses(*this, label, kJobRegister);
    BOOST_TEST(cpu.x(kA0) == expected);
  }
}

BOOST_FIXTURE_TEST_CASE(stop_points_halt_before_the_instruction_and_cost_nothing, Board) {
  cpu.set_x(kA0, 5);
  cpu.set_x(kA1, kScratch);
  cpu.set_pc(address("do_sw"));
  const AccessFilter watchpoint{{kScratch + 3, 1}, Access::kWrite};
  cpu.set_breakpoint(cpu.pc(), true);
  cpu.watch(watchpoint);
  BOOST_CHECK(cpu.run(100) == Stop::kBreakpoint);
  cpu.set_breakpoint(cpu.pc(), false);
  BOOST_CHECK(cpu.run(100) == Stop::kWatchpoint);
  BOOST_TEST(cpu.cycle() == 0U);
  BOOST_TEST(word(kScratch) == 0U);
  cpu.unwatch(watchpoint);
  cpu.run(100);
  BOOST_TEST(word(kScratch) == 5U);
}

BOOST_AUTO_TEST_CASE(the_call_chain_keeps_the_innermost_of_a_deep_recursion) {
  CallChain chain;
  for (std::uint32_t depth = 1; depth <= 1000; ++depth) chain.call(4 * depth, 4 * depth + 2);
  chain.return_to(4002);
  chain.return_to(2);  // no call returns here
  const auto sites = chain.from(0);
  BOOST_TEST(sites.size() == CallChain::kDepth);
  BOOST_TEST(sites.at(1) == 3996U);
  BOOST_TEST(sites.back() == 4 * (1001 - CallChain::kDepth));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
