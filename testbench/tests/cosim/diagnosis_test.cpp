#include <boost/test/unit_test.hpp>

#include "bench.hpp"

namespace cmacsim::testbench::test {
namespace {

struct Planted {
  Bug bug;
  const char* mark;
  const char* words;
};

constexpr Planted kPlanted[] = {
    {Bug::kEmptyRead, "empty", "a read of an empty result queue"},
    {Bug::kOverflow, "overflow", "an overflow of the command queue"},
    {Bug::kReconfigure, "reconfigure", "reconfiguring while busy"},
    {Bug::kReserved, "reserved", "a reserved address"},
    {Bug::kBeyondRegisters, "beyond", "a reserved address"},
    {Bug::kPartialWrite, "partial", "a partial access"},
    {Bug::kEndlessPoll, "poll", "polling STATUS, which reads 0x2. The accelerator is idle"},
    {Bug::kEndlessSleep, "sleep",
     "waiting for the external interrupt. The accelerator is idle, with a result ready, and "
     "IRQ_ENABLE is 0x0"},
    {Bug::kEndlessLoop, "loop", "polling no device"},
    {Bug::kWildPointer, "wild", "store access fault (address 0x30000000)"},
    {Bug::kFailedAssert, "assert", "the firmware crashed"},
    {Bug::kLargeFrame, "frame", "stack overflow"},
    {Bug::kLargeArray, "alloca", "and the stack has 65536"},
    {Bug::kEndlessRecursion, "recursion", "stack overflow"},
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(diagnosis, Bench)

BOOST_AUTO_TEST_CASE(each_planted_bug_is_named_at_its_line_on_each_back_end) {
  options.cpu.cycle_limit = 100'000;
  for (const Backend backend : {Backend::kBoth, Backend::kRtl}) {
    simulation.backend = backend;
    for (const Planted& planted : kPlanted) {
      const FirmwareResult result = run(planted.bug);
      const std::string& failure = result.simulation.failure;
      BOOST_TEST_MESSAGE(failure);
      BOOST_TEST(failure.find(planted.words) != std::string::npos, failure);
      const std::string place = marked_place(kBugsSource, std::string("// mark: ") + planted.mark);
      BOOST_TEST(failure.find("\n  at " + place + " in ") != std::string::npos, failure);
      BOOST_TEST(result.divergence == "");
      BOOST_TEST(!result.exit_status.has_value());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_refusal_can_trap_or_be_left_to_the_firmware) {
  options.cpu.on_refusal = platform::OnRefusal::kIgnore;
  require_pass(run(Bug::kEmptyRead).simulation);
  options.cpu.on_refusal = platform::OnRefusal::kTrap;
  const std::string failure = run(Bug::kEmptyRead).simulation.failure;
  BOOST_TEST(failure.find("load access fault (address 0x40000080)") != std::string::npos, failure);
}

BOOST_AUTO_TEST_CASE(the_peak_of_the_stack_is_measured) {
  const FirmwareResult deep = run(Exercise::kDeepFrame);
  require_pass(deep.simulation);
  BOOST_TEST(deep.stack_bytes == 65536U);
  BOOST_TEST(deep.stack_peak_bytes == reports.at(0).value);
  BOOST_TEST(deep.stack_peak_bytes > kFrameBytes);
}

BOOST_AUTO_TEST_CASE(other_stacks_raise_no_alarm_and_add_nothing_to_the_peak) {
  const FirmwareResult switching = run(Exercise::kOtherStacks);
  require_pass(switching.simulation);
  BOOST_TEST(switching.stack_peak_bytes == run(Exercise::kTimeout).stack_peak_bytes);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::testbench::test
