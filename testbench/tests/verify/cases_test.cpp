// The parts of a regression that need no RTL.
#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "testbench/random/protocol_checker.hpp"
#include "testbench/verification/builds.hpp"
#include "testbench/verification/case_name.hpp"
#include "testbench/verification/regression.hpp"
#include "testbench/verification/shrink.hpp"

namespace cmacsim::testbench {
namespace {

using Cycles = std::vector<std::pair<InputPins, OutputPins>>;

// What the protocol checker says about these cycles; empty if they are legal.
std::string breach_in(const Cycles& cycles) {
  struct Unconnected : Pins {
    void tick(const InputPins&, OutputPins&) override {}
  };
  ProtocolChecker checker(std::make_unique<Unconnected>(), {});
  try {
    for (auto [in, out] : cycles) {
      in.rst_n = true;
      checker.tick(in, out);
    }
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

BOOST_AUTO_TEST_CASE(shrinking_finds_the_two_actions_that_fail_together) {
  const auto fails = [](const Stimulus& stimulus) {
    const std::vector<uint64_t> numbers = stimulus.action_numbers();
    return std::count(numbers.begin(), numbers.end(), 17) != 0 &&
           std::count(numbers.begin(), numbers.end(), 803) != 0 && stimulus.longest > 5 &&
           stimulus.traffic != Traffic::kMixed;
  };
  BOOST_TEST(case_name(shrink({9, 1000, Traffic::kReset}, fails)) == "pins:9:8:17,803");
}

BOOST_AUTO_TEST_CASE(a_case_is_found_again_by_its_name) {
  for (const char* name : {"mixed:1:4096:0-249", "reset:77:2:0,3-5,9", "streams:5:1:"}) {
    BOOST_TEST(case_name(named_case(name).value()) == name);
  }
  for (const char* name : {"", "pins", "fast:1:1:1", "pins:-1:1:1", "pins:1:0:1", "pins:1:1:3,2",
                           "pins:1:1:1-2-3", "pins:1:1:0-99999999999", "pins:1:1:1,"}) {
    BOOST_TEST(!named_case(name).has_value(), name);
  }
}

BOOST_AUTO_TEST_CASE(the_corners_have_every_parameter_at_both_ends) {
  BinHits hits{};
  for (const std::string& name : corner_names()) {
    count_parameter_bins(named_build(name).value().build, hits);
  }
  const auto group = static_cast<size_t>(BinGroup::kParameter);
  for (size_t bin = 0; bin < bin_names()[group].bins.size(); ++bin) {
    BOOST_TEST(hits[group][bin] > 0, bin_names()[group].bins[bin]);
  }
}

BOOST_AUTO_TEST_CASE(shares_add_up_and_favour_small_builds) {
  const std::vector<uint64_t> shares = share_operations(
      {named_build("frozen").value().build, named_build("many-lanes").value().build}, 1000000);
  BOOST_TEST(shares[0] + shares[1] >= 1000000);
  BOOST_TEST(shares[0] + shares[1] <= 1000002);
  BOOST_TEST(shares[0] > shares[1]);
}

BOOST_AUTO_TEST_CASE(the_protocol_checker_names_each_breach) {
  Cycles legal(3);
  legal[0].first.awvalid = legal[0].first.wvalid = legal[0].first.arvalid = true;
  legal[0].second.awready = legal[0].second.wready = legal[0].second.arready = true;
  for (const int cycle : {1, 2}) {
    OutputPins& out = legal[cycle].second;
    out.bvalid = out.rvalid = out.result_tvalid = true;
  }
  BOOST_TEST(breach_in(legal) == "");
  const std::pair<void (*)(Cycles&), const char*> breaches[] = {
      {[](Cycles& c) { c[0].second.wready = false; }, "in cycle 1 BVALID was high before"},
      {[](Cycles& c) { c[1].first.bready = true; }, "in cycle 2 BVALID was high before"},
      {[](Cycles& c) { c[0].second.rvalid = true; }, "in cycle 0 RVALID was high before"},
      {[](Cycles& c) { c[1].second.rresp = 1; }, "in cycle 1 RRESP was neither"},
      {[](Cycles& c) { c[2].second.bvalid = false; }, "in cycle 2 a write response changed"},
      {[](Cycles& c) { c[2].second.rdata = 1; }, "in cycle 2 a read response changed"},
      {[](Cycles& c) { c[2].second.result_tdata[0] = 1; }, "in cycle 2 a streamed result changed"}};
  for (const auto& [change, start] : breaches) {
    Cycles cycles = legal;
    change(cycles);
    BOOST_TEST(breach_in(cycles).rfind(start, 0) == 0, start);
  }
}

}  // namespace cmacsim::testbench
