// Sweeps for a target, and the limits that need one.
#include "explore/sweeps.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(target_limits, Sweeps)

BOOST_AUTO_TEST_CASE(only_what_fits_is_recommended_and_only_that_has_a_clock) {
  const Words sweep = {"explore.network.weights=[16,64,65536]", "explore.accelerator.lanes=[1,2]"};
  check_outcome(explore(sweep), 0, {"smallest known part"});
  BOOST_TEST(figure("/scenario/network/weights") == 65536);
  BOOST_TEST(results()["explore"]["objectives"][1] == "latency_max_cycles");
  BOOST_TEST(read("cmacsim-out/recommended.toml").find("clock_mhz") == std::string::npos);

  check_outcome(
      explore(sweep + Words{"limits.latency_ns=1e6"}), 0,
      {"so the target is the ice40-hx8k", "Binds      Point", "more than the ice40-hx8k's 32",
       "Runner-up  Point", "of the weights are never trained", "PASS, with 2 bounds not checked"});
  BOOST_TEST(figure("/scenario/network/weights") == 64);
  BOOST_TEST(
      read("cmacsim-out/recommended.toml")
          .find(fmt::format("clock_mhz = {}", figure("/explore/recommended/figures/clock_mhz"))) !=
      std::string::npos);
  for (const Row& row : points()) {
    const bool fits = row.at("network.weights") != "65536";
    BOOST_TEST(row.at("latency_max_ns").empty() == !fits);
    BOOST_TEST(
        (number(row, "meets_limits") == fits && (number(row, "share_of_target") <= 1) == fits));
  }
  check_outcome(explore(sweep + Words{"target.device=ice40-up5k", "platform.clock_mhz=200"}), 1,
                {"No design suits the target", "platform.clock_mhz is 200"});
}

BOOST_AUTO_TEST_CASE(a_limit_from_end_to_end_counts_the_processor_and_chooses_the_transfer) {
  const Words sweep = {R"(explore.platform.transfer=["interrupt","stream","poll"])",
                       "platform.clock_mhz=100"};
  check_outcome(explore(sweep + Words{"limits.end_to_end_ns=1e6"}), 0, {"no target has checked"});
  BOOST_TEST((results()["scenario"]["platform"]["cpu"] == "rv32" &&
              results()["scenario"]["platform"]["transfer"] == "poll"));
  const double polled_ns = 10 * figure("/latency/end_to_end/max");
  BOOST_TEST(polled_ns == number(points()[2], "end_to_end_max_ns"));
  check_outcome(explore(sweep + Words{fmt::format("limits.end_to_end_ns={}", polled_ns - 1)}), 1,
                {"end_to_end_ns is"});
}

BOOST_AUTO_TEST_CASE(energy_is_estimated_for_each_point_and_confirmed_on_the_gates) {
  const Words sweep = {"target.device=osu018",         "explore.platform.bus_wait_states=[20,0]",
                       "accelerator.frozen=true",      "accelerator.lanes=1",
                       "accelerator.multiplier=false", "accelerator.counters=false",
                       "accelerator.command_depth=1"};
  check_outcome(explore(sweep), 0);
  const double slow = number(points()[0], "recall_nj");
  BOOST_TEST(slow > 1.4 * number(points()[1], "recall_nj"));
  check_outcome(
      cmacsim(with_settings({"explore", "surface.toml"},
                            sweep + Words{fmt::format("limits.energy_nj={}", 0.9 * slow)})),
      0,
      {"point 2", "Energy: confirmed on the gates", "Clock: confirmed by static timing", "PASS\n"});
  BOOST_CHECK_CLOSE(figure("/energy/recall_nj"), number(points()[1], "recall_nj"), 20);
  BOOST_TEST(read("cmacsim-out/report.html").find("Error against area") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_limit_that_the_target_has_no_figure_for_is_refused) {
  check_outcome(explore({"limits.energy_nj=5"}), 2, {"limits.energy_nj", "osu018"});
  check_outcome(explore({"limits.logic_cells=5000", "target.device=osu018"}), 2,
                {"limits.area_um2"});
  check_outcome(explore({"limits.latency_ns=500", "target.device=ecp5-25f"}), 2,
                {"no clock", "platform.clock_mhz"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
