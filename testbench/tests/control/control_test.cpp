#include <algorithm>

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct Loops : Workspace {
  ToolResult run_arm(const std::string& backend, const Words& settings = {}) const {
    return cmacsim(with_settings(
        {"run", shipped_scenario("control/arm"), "--backend", backend, "--no-report"}, settings));
  }

  ToolResult run_crank(const std::string& backend, const Words& settings = {}) const {
    write("crank.toml", "control.plant = 'crank'\nplatform.clock_mhz = 0.3");
    return cmacsim(
        with_settings({"run", "crank.toml", "--backend", backend, "--no-report"}, settings));
  }
};

BOOST_FIXTURE_TEST_SUITE(control, Loops)

BOOST_AUTO_TEST_CASE(the_arm_learns_recovers_and_does_not_drift) {
  check_outcome(run_arm("tlm"), 0);
  BOOST_TEST(figure("/control/learned/improvement") >= 10);
  BOOST_TEST(figure("/control/recovered/improvement") >= 10);
  const double recovered = figure("/control/recovered/rmse");
  BOOST_TEST(figure("/control/changed/rmse") > 3 * recovered);

  const size_t trials = figure("/scenario/control/trials");
  check_outcome(run_arm("tlm", {"control.trials=" + std::to_string(10 * trials)}), 0);
  const std::vector<double> errors = results()["control"]["trial_rmse"];
  BOOST_TEST_REQUIRE(errors.size() == 10 * trials);
  // The disturbance makes trials differ, so halves of the run are compared.
  const auto middle = errors.begin() + errors.size() / 2;
  BOOST_TEST(*std::max_element(middle, errors.end()) <=
             1.1 * *std::max_element(errors.begin() + trials, middle));
  BOOST_TEST(*std::max_element(middle, errors.end()) < figure("/control/recovered/pd_rmse") / 10);
}

BOOST_AUTO_TEST_CASE(the_arm_drifts_without_a_lead) {
  check_outcome(run_arm("tlm", {"control.trials=150", "control.lead=0", "control.dead_zone=0"}), 0);
  const std::vector<double> errors = results()["control"]["trial_rmse"];
  BOOST_TEST(errors.back() > 1.5 * errors.at(40));
}

BOOST_AUTO_TEST_CASE(the_arm_moves_alike_on_model_and_rtl) {
  const Words brief = {"control.trials=4", "control.change_after=2",
                       "expect.control.learned.improvement.min=1",
                       "expect.control.recovered.improvement.min=1"};
  check_outcome(run_arm("both", brief), 0);
  BOOST_TEST(figure("/cosim/operations") > 4 * 400);
  BOOST_TEST(figure("/cosim/value_mismatches") + figure("/cosim/cycle_mismatches") == 0);
  const std::string on_model = read("cmacsim-out/control.csv");
  BOOST_TEST(std::count(on_model.begin(), on_model.end(), '\n') == 1 + 4 * 400);
  check_outcome(run_arm("rtl", brief), 0);
  BOOST_TEST(read("cmacsim-out/control.csv") == on_model);
}

BOOST_AUTO_TEST_CASE(a_slower_accelerator_controls_worse) {
  const Words wide = {"network.overlays=256", "network.levels=1024", "network.weights=32768"};
  check_outcome(run_arm("tlm", wide + Words{"accelerator.lanes=32"}), 0);
  const double latency = figure("/control/latency/p50");
  const double error = figure("/control/recovered/rmse");
  check_outcome(run_arm("tlm", wide + Words{"accelerator.lanes=1"}), 1);
  BOOST_TEST(figure("/control/latency/p50") > latency + 200);
  BOOST_TEST(figure("/control/recovered/rmse") > 2 * error);
}

BOOST_AUTO_TEST_CASE(a_network_that_learns_nothing_leaves_pd_control) {
  check_outcome(run_crank("tlm", {"training.rate=0", "control.trials=3"}), 0);
  BOOST_TEST(figure("/control/learned/improvement") == 1, boost::test_tools::tolerance(0.02));
}

BOOST_AUTO_TEST_CASE(missed_samples_fail_unless_they_are_allowed) {
  const Words slow = {"control.trials=2", "platform.clock_mhz=0.05"};
  check_outcome(run_crank("tlm", slow), 1, {"control.missed_samples is", "sampling period"});
  BOOST_TEST(figure("/control/missed_samples") > 100);
  check_outcome(run_crank("tlm", slow + Words{"expect.control.missed_samples.max=1000"}), 0);
}

BOOST_AUTO_TEST_CASE(the_example_plant_is_reported_and_can_be_run_again) {
  check_outcome(cmacsim({"run", shipped_scenario("control/crank"), "--backend", "tlm"}), 0);
  BOOST_TEST(read("cmacsim-out/report.html").find("Error by trial") != std::string::npos);
  const std::string motion = read("cmacsim-out/control.csv");
  write("again.toml", read("cmacsim-out/resolved.toml"));
  check_outcome(cmacsim({"run", "again.toml", "--backend", "tlm", "--no-report"}), 0);
  BOOST_TEST(read("cmacsim-out/control.csv") == motion);
}

BOOST_AUTO_TEST_CASE(bad_settings_are_refused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"control.plant=boat", "two-link-arm"},
      {"control.kp=[1,2]", "2 entries for 1 axes"},
      {"control.change_after=3", "needs a control.load"},
      {"control.sample_hz=1", "at least 8 samples"},
      {"control.trials=100000", "the most is 2000000"},
      {"platform.clock_mhz=100", "--backend tlm"},
      {"platform.cpu=host", "no meaning"},
      {"data.generator=sine", "no meaning"},
      {"expect.control.learnt.rmse.max=1", "no figure"}};
  for (const auto& [setting, reason] : cases)
    check_outcome(run_crank("both", {setting}), 2, {reason});
  check_outcome(run_crank("core"), 2, {"depends on time"});
  check_outcome(cmacsim({"run", shipped_scenario("demo"), "--set", "control.trials=3"}), 2,
                {"needs a control.plant"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace cmacsim::tests
