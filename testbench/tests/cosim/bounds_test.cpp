// The verdict on the user's own bounds, in each command that runs a scenario.
#include "bench.hpp"
#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct Bounded : Workspace {
  ToolResult run(const Words& command, const Words& settings,
                 const std::string& more_lines = "") const {
    write("s.toml",
          "data = {generator = 'robot-arm', rows = 500}\n"
          "network = {overlays = 4, levels = 16, weights = 256}\n"
          "training = {rate = 0.25, epochs = 1}\n" +
              more_lines);
    return cmacsim(with_settings(command + Words{"s.toml"}, settings));
  }

  const Words on_model = {"run", "--no-report", "--backend", "tlm"};
  const Words on_core = {"run", "--no-report", "--backend", "core"};
  const Words exported = {"export", "--backend", "core"};
  const Words own_firmware = {"cosim",       testbench::test::firmware_path("template/firmware"),
                              "--no-report", "--backend",
                              "tlm",         "--scenario"};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(user_bounds, Bounded)

BOOST_AUTO_TEST_CASE(a_missed_deadline_fails_unless_the_misses_are_allowed) {
  const Words tight = {"platform.deadline_us=0.1"};
  for (const auto& [command, recalls] : {std::pair(on_model, 500), {own_firmware, 100}}) {
    const auto allowing = [&](int misses) {
      return tight + Words{"expect.latency.deadline_misses.max=" + std::to_string(misses)};
    };
    check_outcome(run(command, {"platform.deadline_us=10"}), 0);
    check_outcome(run(command, tight), 1, {"deadline_misses is " + std::to_string(recalls)});
    check_outcome(run(command, allowing(recalls)), 0);
    check_outcome(run(command, allowing(recalls - 1)), 1);
    BOOST_TEST(results()["failures"].size() == 1U);
  }
  check_outcome(run(on_model, {}, "variants.late.platform.deadline_us = 0.1"), 1,
                {"variants.late.latency.deadline_misses is 500"});
}

BOOST_AUTO_TEST_CASE(the_verdict_counts_a_files_bounds_that_were_not_checked) {
  const std::string bounds =
      "platform = {deadline_us = 1, clock_mhz = 100}\nexpect.synthesis.fmax_mhz.min = 9999";
  check_outcome(run(exported, {}, bounds), 0, {"PASS, with 2 bounds not checked"});
  check_outcome(run({"run", "--backend", "tlm"}, {}, bounds), 0,
                {"PASS, with 1 bound not checked"});
  BOOST_TEST(results()["unchecked"] == nlohmann::json::array({"synthesis.fmax_mhz"}));
  BOOST_TEST(read("cmacsim-out/report.html").find("1 bound not checked: synthesis.fmax_mhz") !=
             std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_bound_from_the_command_line_that_cannot_be_checked_is_refused) {
  check_outcome(run(exported, {"expect.synthesis.fmax_mhz.min=9999"}), 2, {"cmacsim synth"});
  check_outcome(run(on_core, {"expect.latency.recall.max.max=1"}), 2, {"--backend both, tlm"});
  check_outcome(run(on_core, {"platform.deadline_us=1"}), 2, {"--set platform.deadline_us"});
  check_outcome(run(on_model, {"expect.profile.recalls.min=1"}), 2, {"platform.cpu"});
  check_outcome(run(own_firmware, {"limits.rmse=1"}), 2, {"cmacsim explore"});
  check_outcome(run(on_core, {"limits.rmse=1"}), 2, {"cmacsim explore"});
  check_outcome(run({"inspect"}, {"expect.rows.test.min=1"}), 2, {"cmacsim run"});
  const auto early = run(own_firmware, {"expect.accuracy.test_rmse.max=1"});
  check_outcome(early, 2, {"cmacsim run"});
  BOOST_TEST(early.output.find("test row") == std::string::npos);
  BOOST_TEST(!exists("cmacsim-out/results.json"));
  BOOST_TEST(!exists("cmacsim-export/datasheet.md"));
}

BOOST_AUTO_TEST_CASE(a_run_that_stops_short_of_a_figure_reports_its_own_failure) {
  check_outcome(run(own_firmware, {"platform.cycle_limit=1000", "platform.deadline_us=1"}), 1,
                {"cycle_limit", "FAIL, with 1 bound not checked"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
