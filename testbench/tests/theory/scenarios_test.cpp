#include "runs.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(scenarios, Runs)

BOOST_AUTO_TEST_CASE(every_published_result_meets_all_its_bounds) {
  size_t count = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(CMACSIM_SOURCE_DIR "/scenarios/theory")) {
    BOOST_TEST_CONTEXT(file.path()) {
      const ToolResult result = run(file.path(), "tlm");
      check_outcome(result, 0);
      BOOST_TEST(result.output.find("Not measured") == std::string::npos);
      BOOST_TEST(results().at("expectations").size() >= 2U);
    }
    ++count;
  }
  BOOST_TEST(count == 13U);
}

// Between them these have every kind of chart.
BOOST_AUTO_TEST_CASE(each_chart_that_is_asked_for_is_drawn) {
  const std::vector<std::pair<std::string, Words>> cases = {
      {"t01-mapping", {"The cells of two points"}},
      {"t04-remainder-hash", {"117 words"}},
      {"t05-collisions", {"a sine on 360 levels", "Collisions within a point"}},
      {"t10-smoothing", {"with samples 5 levels apart", "t = 3: smoothed", "Noisy targets"}},
      {"t12-tracking", {"While it trains"}},
      {"t13-plant", {"Free run: y"}}};
  for (const auto& [name, titles] : cases) {
    check_outcome(cmacsim({"run", shipped_scenario("theory/" + name), "--backend", "core"}), 0);
    const std::string page = read("cmacsim-out/report.html");
    for (const std::string& title : titles) {
      BOOST_TEST(page.find(title + "</h3>") != std::string::npos, "no chart: " << title);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_tracking_trap_is_diagnosed_and_its_advice_cures_it) {
  const std::string scenario = shipped_scenario("theory/t12-tracking");
  check_outcome(run(scenario, "both"), 0, {"is tracking, and has not learned", "\"shuffled\""});
  BOOST_TEST(figure("/variants/cured/cosim/operations") == 755 * 22);
  const ToolResult cured =
      run(scenario, "core", {"training.order=shuffled", "training.rate=0.5", "training.epochs=20"});
  check_outcome(cured, 1, {"but at least 0.68 was expected"});
  BOOST_TEST(cured.output.find("is tracking") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(faults_in_variants_and_charts_are_named_with_their_line) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"variants.b.network.overlay = 2", "Did you mean network.overlays?"},
      {"variants.b.training.momentum = 0.1", "--backend reference"},
      {"variants.main.training.rate = 1", "another name"},
      {"variants.b.expect.cycles.max = 1", "a variant cannot set"},
      {"charts = 3", "[charts.first]"},
      {"expect.\"variants.wid.cycles\".max = 1", "Did you mean wide?"},
      {"expect.\"variants.wide.cycle\".max = 1", "Did you mean cycles?"},
      {"charts.c = {y = \"accuracy.test_rsme\"}", "Did you mean accuracy.test_rmse?"},
      {"charts.c = {kind = \"error_map\"}", "draws 2 input"},
      {"charts.c = {titel = \"A\"}", "Did you mean title?"},
      {"data.spacing = 2", "goes with data.grid"},
      {"data.grid = [4, 4]", "2 entries for 1 inputs"}};
  for (const auto& [line, part] : cases) {
    write("bad.toml", "data.generator = \"sine\"\nvariants.wide.network.overlays = 64\n" + line);
    check_outcome(run("bad.toml", "core"), 2, {"bad.toml:3: ", part});
    BOOST_TEST(!exists("cmacsim-out"));
  }
}

BOOST_AUTO_TEST_CASE(a_bound_on_a_variant_can_fail) {
  check_outcome(run(shipped_scenario("theory/t07-interpolation"), "core",
                    {"variants.exact.training.rate=0.9"}),
                1, {"variants.exact.accuracy.test_max_error is"});
}

BOOST_AUTO_TEST_CASE(inspect_gives_addresses_overlap_and_memory) {
  const auto inspect = [&](const std::string& name, const Words& options = {}) {
    return cmacsim(Words{"inspect", shipped_scenario("theory/" + name)} + options);
  };
  check_outcome(inspect("t01-mapping"), 0, {"18 (2^4.2) cells", "share 2 of 4 cells"});
  check_outcome(inspect("t01-mapping", {"--point", "-1,.1", "--point", "0, 0.2"}), 0,
                {"levels (0, 1)", "share 3 of 4 cells"});
  check_outcome(inspect("t03-polynomial-hash"), 0, {"28401", "28792695"});
  check_outcome(inspect("t04-remainder-hash", {"--out", "o"}), 0);
  const auto overlays =
      nlohmann::json::parse(read("o/inspect.json"))["inspect"]["points"]["1"]["overlays"];
  BOOST_TEST(overlays.size() == 117U);
  for (const auto& overlay : overlays) {
    BOOST_TEST(std::stoi(overlay["virtual"].get<std::string>()) % 700 ==
               overlay["word"].get<int>());
  }
  // In the last overlay every 4-bit cell is 8, above 7 bits of 127: 0x8888888888888888 * 128 + 127.
  check_outcome(inspect("t02-memory",
                        {"--set", "data.inputs=[]", "--point", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1"}),
                0, {"1259297728765238723711"});
  check_outcome(inspect("t01-mapping", {"--point", "1"}), 2,
                {"--point", "one for each input: x, y"});
  check_outcome(inspect("t01-mapping", {"--point", "1;2"}), 2, {"is not a number"});
  check_outcome(inspect("t01-mapping", {"--point", "1,nan"}), 2, {"--point"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
