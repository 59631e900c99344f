// Scenarios with no table.
#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct Online : Workspace {
  ToolResult on_model(const std::string& command, const Words& settings = {}) const {
    return cmacsim(with_settings(
        {command, shipped_scenario("online"), "--backend", "tlm", "--out", command}, settings));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(online, Online)

BOOST_AUTO_TEST_CASE(it_starts_from_the_chosen_value_and_claims_no_accuracy) {
  check_outcome(on_model("run", {"network.initial_value=1.5"}), 0, {"There is no table"});
  BOOST_TEST(!results("run").contains("accuracy"));
  BOOST_TEST(figure("/latency/recall/max", "run") > 0);
  write("rows.csv", "speed,temperature\n100,20\n");
  check_outcome(cmacsim({"predict", "run/weights.cmac", "rows.csv"}), 0, {"100,20,1.5\n"});
  check_outcome(cmacsim({"run", "run/resolved.toml", "--backend", "core", "--no-report"}), 0);
  BOOST_TEST((read("cmacsim-out/weights.cmac") == read("run/weights.cmac")));
}

BOOST_AUTO_TEST_CASE(its_hardware_is_explored_and_exported) {
  check_outcome(on_model("explore", {"explore.budget=60", "limits.latency_cycles=22"}), 0);
  BOOST_TEST(figure("/latency/recall/max", "explore") <= 22);
  BOOST_TEST(figure("/scenario/network/overlays", "explore") == 16);
  check_outcome(cmacsim({"export", "explore", "--backend", "tlm", "--out", "out"}), 0);
  check_outcome(tool({"make", "-C", "out", "test"}), 0, {"PASS"});
}

BOOST_AUTO_TEST_CASE(what_it_lacks_or_cannot_mean_is_refused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"network.range=[[0,1],[]]", "\"temperature\""},
      {"data.inputs=['a','a']", "twice"},
      {"data.split=tail", "no meaning with no table"},
      {"expect.accuracy.test_rmse.max=1", "no figure"}};
  for (const auto& [setting, reason] : cases)
    check_outcome(on_model("run", {setting}), 2, {reason});
  check_outcome(on_model("explore", {"limits.rmse=1"}), 2, {"no error"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
