#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct Agents : Workspace {
  ToolResult run(const std::string& plant, const Words& settings,
                 const std::string& backend = "tlm") const {
    return cmacsim(with_settings(
        {"run", shipped_scenario("control/" + plant), "--backend", backend, "--no-report"},
        settings));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(reinforcement, Agents)

BOOST_AUTO_TEST_CASE(the_tutorial_works_as_written) {
  check_outcome(follow_tutorial("reinforcement.md"), 0, {"Steps round to nothing"});
  BOOST_TEST(figure("/learning/mean_steps", "car") <= 120);
  BOOST_TEST(figure("/learning/steps/0", "car") > 500);
  BOOST_TEST(read("car/report.html").find("Steps in each episode") != std::string::npos);
  BOOST_TEST(figure("/learning/mean_steps", "frozen") < 200);
  BOOST_TEST(figure("/learning/cut_off", "narrow") >= 0.9 * figure("/learning/episodes", "narrow"));
}

BOOST_AUTO_TEST_CASE(model_and_rtl_learn_alike) {
  check_outcome(
      run("mountain-car", {"control.episodes=3", "control.max_steps=60", "control.exploration=0.1"},
          "both"),
      0, {"0 value mismatches, 0 cycle mismatches"});
  BOOST_TEST(figure("/cosim/operations") > 1000);
}

BOOST_AUTO_TEST_CASE(a_slower_accelerator_drops_the_pole) {
  check_outcome(run("cart-pole", {}), 0);
  BOOST_TEST(figure("/learning/mean_steps") > 240);
  check_outcome(run("cart-pole", {"accelerator.lanes=1"}), 1, {"control.missed_samples"});
  BOOST_TEST(figure("/learning/mean_steps") < 160);
}

BOOST_AUTO_TEST_CASE(the_other_controllers_keys_are_refused) {
  check_outcome(run("mountain-car", {"control.kp=1"}), 2, {"no meaning"});
  check_outcome(run("crank", {"control.episodes=1"}), 2, {"no meaning"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
