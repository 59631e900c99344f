#include <set>

#include "sweeps.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(sweeping, Sweeps)

BOOST_AUTO_TEST_CASE(a_grid_lists_impossible_points_and_every_other_one_reruns) {
  check_outcome(explore({"explore.accelerator.lanes=[2,3,64]", "explore.network.weights=[64,4096]",
                         R"(explore.network.layout=["partitioned","shared"])"}),
                0, {"points: 12, networks: 4", "Impossible 8", "not run on the RTL", "estimated"});
  for (const Row& row : points()) {
    const std::string& lanes = row.at("accelerator.lanes");
    BOOST_TEST(row.at("status") == (lanes == "2" ? "ok" : "impossible"));
    if (lanes != "2") {
      BOOST_TEST(row.at("reason").find(lanes == "3" ? "power of two" : "1 to 32") !=
                 std::string::npos);
      BOOST_TEST(row.at("pareto") == "0");
      continue;
    }
    check_outcome(shell("cd cmacsim-out; " + row.at("rerun") + " --backend tlm --no-report"), 0);
    const std::string out = "cmacsim-out/point-" + row.at("point");
    BOOST_TEST(figure("/latency/recall/p50", out) == number(row, "latency_p50_cycles"));
    BOOST_TEST(figure("/memory/kib", out) == number(row, "memory_kib"));
    BOOST_CHECK_CLOSE(figure("/accuracy/test_rmse", out), number(row, "validation_rmse"), 50);
    BOOST_TEST(number(row, "sram_accesses_per_recall") == 8);
    BOOST_CHECK_CLOSE(number(row, "latency_max_ns") * number(row, "clock_mhz"),
                      1000 * number(row, "latency_max_cycles"), 0.01);
    BOOST_TEST(row.at("test_rmse").empty() == (row.at("recommended") == "0"));
  }
  check_outcome(run({}, {"--out", "again"}, "cmacsim-out/recommended.toml"), 0);
  BOOST_TEST(figure("/accuracy/test_rmse", "again") == figure("/accuracy/test_rmse"));
}

BOOST_AUTO_TEST_CASE(the_default_search_keeps_to_the_limits_and_never_sees_the_test_rows) {
  const Words settings = {"explore.budget=120", "limits.memory_kib=1", "accelerator.lanes=2"};
  check_outcome(explore(settings, {}, "surface.csv"), 0, {"sampled search; points: 120"});
  BOOST_TEST(figure("/memory/kib") <= 1);
  BOOST_TEST(figure("/scenario/accelerator/lanes") == 2);
  BOOST_TEST(figure("/accuracy/test_rmse") < 0.1 * figure("/accuracy/baseline_test_rmse"));
  BOOST_TEST(results()["explore"]["recommended"]["pareto"] == true);
  std::vector<Row> clean = points();
  std::set<std::string> commands;
  for (const Row& row : clean)
    commands.insert(row.at("rerun").substr(row.at("rerun").find("--set")));
  BOOST_TEST(commands.size() == 120);

  write("surface.csv", table_text(1000));
  check_outcome(explore(settings, {}, "surface.csv"), 0);
  BOOST_TEST(figure("/accuracy/test_rmse") > 900);
  std::vector<Row> spoiled = points();
  for (std::vector<Row>* rows : {&clean, &spoiled}) {
    for (Row& row : *rows) row.erase("test_rmse");
  }
  BOOST_TEST((clean == spoiled));
}

BOOST_AUTO_TEST_CASE(keys_of_the_data_and_of_training_can_be_swept) {
  check_outcome(explore({R"(explore.data.inputs=[["x"],["y"]])", "network.levels=128",
                         "explore.training.epochs=[1,800,1600]"}),
                0);
  const std::vector<Row> rows = points();
  BOOST_TEST_REQUIRE(rows.size() == 6);
  BOOST_TEST(number(rows[1], "validation_rmse") < 0.5 * number(rows[4], "validation_rmse"));
  BOOST_TEST(rows[1].at("validation_rmse") != rows[2].at("validation_rmse"));
  BOOST_TEST(results()["scenario"]["data"]["inputs"] == nlohmann::json({"x"}));
}

BOOST_AUTO_TEST_CASE(composite_networks_are_timed_over_their_whole_recall) {
  check_outcome(explore({R"(explore.network.variant=["plain","sop","multi-resolution"])"}), 0);
  const std::vector<Row> rows = points();
  BOOST_TEST(number(rows.at(1), "sram_accesses_per_recall") == 2 * 8 * 8);  // inputs, modules, C
  BOOST_TEST(number(rows.at(2), "sram_accesses_per_recall") == 8 + 4 + 2);
  BOOST_TEST(results()["explore"]["objectives"][1] == "end_to_end_max_cycles");
  for (const Row& row : {rows[1], rows[2]}) {
    check_outcome(shell("cd cmacsim-out; " + row.at("rerun") + " --backend tlm --no-report"), 0);
    BOOST_TEST(figure("/latency/end_to_end/max", "cmacsim-out/point-" + row.at("point")) ==
               number(row, "latency_max_cycles"));
  }
}

BOOST_AUTO_TEST_CASE(when_nothing_meets_the_limits_it_shows_the_nearest_designs) {
  const std::string lanes = "explore.accelerator.lanes=[1,2,8]";
  check_outcome(explore({lanes}), 0);
  check_outcome(explore({lanes, "limits.latency_cycles=2"}), 1,
                {"No design meets the limits", "Nearest    point 3", "over 2"});
  BOOST_TEST(!exists("cmacsim-out/recommended.toml"));
  BOOST_TEST(figure("/explore/meeting_limits") == 0);
  check_outcome(explore({"explore.accelerator.lanes=[3]"}), 1, {"No point can be built"});
}

BOOST_AUTO_TEST_CASE(a_crashed_point_does_not_stop_the_sweep) {
  // The system kills a process after a second of processor time, which only one point needs.
  check_outcome(shell("ulimit -t 1; cmacsim explore surface.toml --backend tlm --no-report "
                      "--set 'explore.training.epochs=[1000000,5]'"),
                0, {"Crashed    1", "point 2"});
  BOOST_TEST(points().at(0).at("status") == "crashed");
}

BOOST_AUTO_TEST_CASE(the_front_is_confirmed_on_the_rtl_and_the_recommendation_by_synthesis) {
  const Words small = {"accelerator.frozen=true",    "accelerator.multiplier=false",
                       "accelerator.counters=false", "accelerator.weight_bits=8",
                       "network.weights=256",        "network.layout=shared"};
  const Words sweep = small + Words{"accelerator.lanes=2", "explore.accelerator.banks=[1,2]"};
  check_outcome(explore(sweep, {"--backend", "both", "--confirm-front", "--no-synthesis"}), 0,
                {"error of 0 cycles", "Area: estimated"});
  for (const Row& row : points()) {
    BOOST_TEST(row.at("confirmed") == (row.at("pareto") == "1" ? "rtl" : ""));
    if (row.at("pareto") == "0") continue;
    BOOST_TEST(number(row, "rtl_cycle_error") == 0);
    BOOST_TEST(number(row, "test_rmse") == figure("/accuracy/test_rmse"));
  }
  BOOST_TEST(figure("/cosim/operations") > kRows);

  check_outcome(explore(sweep, {"--backend", "both"}), 0,
                {"confirmed by synthesis", "confirmed by place and route"});
  BOOST_CHECK_CLOSE(figure("/synthesis/logic_cells"),
                    figure("/explore/recommended/figures/logic_cells"), 25);
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_with_its_place) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[explore]\n\"accelerator.lane\" = [1, 2]", "accelerator.lanes"},
      {"[explore]\n\"accelerator.lanes\" = 4", "a list of the values"},
      {"[explore]\n\"accelerator.lanes\" = []", "a list of the values"},
      {"[explore]\n\"network.hash\" = [\"mixed\", \"mxed\"]", "polynomial"},
      {"[explore]\n\"limits.rmse\" = [1, 2]", "cannot be swept"},
      {"[explore]\nbudget = 0", "from 1 to 100000"},
      {"[limits]\nmemory_kb = 8", "limits.memory_kib"},
      {"[limits]\nrmse = -1", "above 0"}};
  for (const auto& [text, remedy] : cases) {
    write("bad.toml", text + "\n[data]\ntrain = \"surface.csv\"\n");
    check_outcome(explore({}, {}, "bad.toml"), 2, {"bad.toml:2", remedy});
  }
  const std::string ten = "=[1,2,3,4,5,6,7,8,9,10]";
  Words huge;
  for (const char* key : {"network.overlays", "network.levels", "training.seed", "training.epochs",
                          "accelerator.lanes", "accelerator.banks"}) {
    huge.push_back("explore." + (key + ten));
  }
  check_outcome(explore(huge), 2, {"explore.budget"});
  check_outcome(explore({R"(explore.data.train=["surface.csv","lost.csv"])"}), 2, {"lost.csv"});
  check_outcome(explore({}, {"--backend", "core"}), 2, {"cycle counts"});
  check_outcome(explore({}, {"--confirm-front"}), 2, {"needs the RTL"});
  write("short.csv", "x,y\n1,1\n2,4\n3,9\n4,16\n5,25\n6,36\n");
  check_outcome(explore({}, {}, "short.csv"), 2, {"too few"});
  BOOST_TEST(!exists("cmacsim-out"));
}

BOOST_AUTO_TEST_CASE(the_tutorial_works_as_written) {
  check_outcome(follow_tutorial("explore.md"), 0, {"whole grid", "error of 0 cycles", "Resumed"});
  const std::string report = read("arm/report.html");
  for (const char* part : {"is recommended", "Pareto front", "Effect of each parameter",
                           "card sortable", "script-src 'sha256-", "cmacsim run sweep-base.toml"}) {
    BOOST_TEST(report.find(part) != std::string::npos, "missing: " << part);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
