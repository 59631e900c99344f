// cmacsim verify, as its users run it.
#include "fixtures/edited_rtl.hpp"
#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

constexpr const char* kEditedRtl = "Ada's rtl";

// One copy of the RTL holds several bugs, and $BUG turns one on, so that it is compiled only once.
struct PlantedBugs : Workspace {
  PlantedBugs() {
    const EditedRtl rtl(path(kEditedRtl));
    rtl.edit("cmac_pkg.sv", "endpackage",
             R"sv(int bug = $c32("std::atoi(std::getenv(\"BUG\"))"); endpackage)sv");
    rtl.edit("cmac_stream_input.sv", "|| flush_i ||", "|| (flush_i && cmac_pkg::bug != 1) ||");
    rtl.edit("cmac_axi_lite_port.sv", "awvalid_i && wvalid_i",
             "awvalid_i && (wvalid_i || cmac_pkg::bug == 2)");
    rtl.edit("cmac_axi_lite_port.sv", "rvalid_o} <= '0;",
             "rvalid_o} <= '0; if (cmac_pkg::bug == 3 && has_run) bvalid_o <= bvalid_o;");
    rtl.edit(
        "cmac_axi_lite_port.sv", "  logic idle_q,",
        "logic has_run = 0; always_ff @(posedge clk_i) if (rst_ni) has_run <= 1; logic idle_q,");
    rtl.edit("cmac_axi_lite_port.sv", "&& !rready_i", "&& !rready_i && cmac_pkg::bug != 4");
  }

  // Finds the bug, and shows that the printed command brings it back, and only with the bug on.
  nlohmann::json find(const std::string& bug) const {
    check_outcome(tool({"env", "BUG=" + bug, CMACSIM_PROGRAM, "verify", "--build", "shared",
                        "--rtl-dir", kEditedRtl, "--no-report"}),
                  1, {"FAIL on the build shared", "--replay"});
    nlohmann::json failure = results().at("verify").at("failure");
    BOOST_TEST(failure["actions"].size() <= 4);
    const std::string replay = "\"$0\"" +
                               failure["replay"].get<std::string>().substr(std::strlen("cmacsim")) +
                               " --no-report";
    check_outcome(tool({"env", "BUG=0", "sh", "-c", replay, CMACSIM_PROGRAM}), 0);
    check_outcome(tool({"env", "BUG=" + bug, "sh", "-c", replay, CMACSIM_PROGRAM}), 1,
                  {failure["first_mismatch"]});
    return failure;
  }
};

namespace {

std::string traffic_of(const nlohmann::json& failure) {
  const std::string name = failure.at("case");
  return name.substr(0, name.find(':'));
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_seeded_slice_matches_and_fills_the_functional_bins, Workspace) {
  check_outcome(cmacsim({"verify", "--builds", "4", "--operations", "5e5"}), 0,
                {"PASS: no mismatch", "on 4 builds"});
  BOOST_TEST(figure("/cosim/operations") >= 500000);
  for (const char* traffic : {"mixed", "pins", "reset", "streams"}) {
    BOOST_TEST(figure("/verify/traffic/" + std::string(traffic) + "/learning") > 1000);
  }
  // The other corners have the other parameters.
  const nlohmann::json holes = results()["coverage"]["functional"]["holes"];
  BOOST_TEST(!holes.empty());
  for (const std::string hole : holes) BOOST_TEST(hole.rfind("Build parameters", 0) == 0, hole);
  BOOST_TEST(read("cmacsim-out/report.html").find("Functional bins") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(results_depend_on_the_seed_and_not_on_where_they_run, Workspace) {
  const Words brief = {"verify",       "--build", "frozen",    "--build", "least",
                       "--operations", "1e4",     "--actions", "50",      "--no-report"};
  check_outcome(cmacsim(brief + Words{"--jobs", "1", "--out", "one"}), 0);
  check_outcome(cmacsim(brief + Words{"--jobs", "2", "--out", "two"}), 0);
  check_outcome(cmacsim(brief + Words{"--seed", "2", "--out", "other"}), 0);
  const Words on_cluster = {
      CMACSIM_PYTHON, CMACSIM_SOURCE_DIR "/testbench/tests/verify/on_cluster.py", CMACSIM_PROGRAM};
  check_outcome(tool(on_cluster + brief + Words{"--out", "cluster"}), 0);
  BOOST_TEST(results("one") == results("two"));
  BOOST_TEST(results("one") == results("cluster"));
  BOOST_TEST(results("one")["verify"]["traffic"] != results("other")["verify"]["traffic"]);
}

BOOST_FIXTURE_TEST_CASE(each_kind_of_traffic_finds_its_bug_and_shrinks_it, PlantedBugs) {
  BOOST_TEST(traffic_of(find("1")) == "mixed");
  BOOST_TEST(traffic_of(find("2")) == "pins");
  BOOST_TEST(traffic_of(find("3")) == "reset");
  const nlohmann::json dropped = find("4");
  BOOST_TEST(dropped["reason"].get<std::string>().find("read response changed") !=
             std::string::npos);
  check_outcome(tool({"env", "BUG=4", CMACSIM_PROGRAM, "verify", "--build", "shared", "--rtl-dir",
                      kEditedRtl, "--replay", dropped["case"]}),
                1);
  BOOST_TEST(read("cmacsim-out/report.html").find("--replay pins:") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(code_coverage_grows_with_the_stimulus, Workspace) {
  const Words least = {"verify", "--build", "least", "--coverage"};
  check_outcome(cmacsim(least + Words{"--replay", "mixed:1:1:", "--out", "idle", "--no-report"}),
                0);
  check_outcome(cmacsim(least + Words{"--actions", "100", "--operations", "0"}), 0,
                {"line coverage", "toggle coverage"});
  for (const std::string& kind : std::vector<std::string>{"/coverage/line", "/coverage/toggle"}) {
    BOOST_TEST(figure(kind + "/total") == figure(kind + "/total", "idle"));
    const double gained = figure(kind + "/reached") - figure(kind + "/reached", "idle");
    BOOST_TEST(gained > 0.08 * figure(kind + "/total"));
  }
  const std::string hole = "\"cmac_result_port.sv:";
  BOOST_TEST(results("idle")["coverage"]["toggle"]["holes"].dump().find(hole) != std::string::npos);
  BOOST_TEST(read("cmacsim-out/report.html").find("Bits left out") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(a_scenario_gives_the_build, Workspace) {
  check_outcome(cmacsim({"verify", "--scenario", shipped_scenario("demo"), "--operations", "1e4",
                         "--actions", "100", "--no-report"}),
                0, {"on 1 build"});
  BOOST_TEST(results()["verify"]["builds"][0]["name"] == "scenario");
}

BOOST_FIXTURE_TEST_CASE(bad_options_are_refused_before_anything_is_written, Workspace) {
  const std::pair<Words, std::string> refusals[] = {
      {{"--build", "huge"}, "many-lanes"},
      {{"--builds", "0"}, "from 1 to"},
      {{"--operations", "-5"}, "whole number"},
      {{"--builds", "3", "--build", "least"}, "Leave one"},
      {{"--replay", "pins:1:1:1"}, "one build"},
      {{"--build", "least", "--replay", "pins"}, "not the name of a case"},
      {{"--trace"}, "--replay"},
      {{"--set", "network.overlays=4"}, "--scenario"},
      {{"--rtl-dir", "nowhere"}, "files.f"}};
  for (const auto& [options, hint] : refusals) {
    check_outcome(cmacsim(Words{"verify"} + options), 2, {hint});
  }
  BOOST_TEST(!exists("cmacsim-out"));
}

}  // namespace cmacsim::tests
