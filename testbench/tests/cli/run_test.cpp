#include "fixtures/edited_rtl.hpp"
#include "surface.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(running, Surface)

BOOST_AUTO_TEST_CASE(predictions_are_of_every_fifth_row_and_give_the_test_rmse) {
  check_outcome(run(), 0, {"PASS", "320 training and 80 test rows"});
  const std::vector<double> all = column("surface.csv");
  const std::vector<double> actual = column("cmacsim-out/predictions.csv", 1);
  const std::vector<double> predicted = column("cmacsim-out/predictions.csv");
  BOOST_TEST_REQUIRE(predicted.size() == kRows / 5);
  double squares = 0;
  for (size_t i = 0; i < actual.size(); ++i) {
    BOOST_TEST(actual[i] == all[5 * i + 4]);
    squares += std::pow(predicted[i] - actual[i], 2);
  }
  const double error = figure("/accuracy/test_rmse");
  BOOST_CHECK_CLOSE(error, std::sqrt(squares / actual.size()), 1e-9);
  BOOST_CHECK_CLOSE(error, figure("/accuracy/reference_test_rmse"), 2);
  BOOST_TEST(error < 0.15 * figure("/accuracy/baseline_test_rmse"));
}

BOOST_AUTO_TEST_CASE(a_bare_table_gets_settings_that_the_test_rows_do_not_affect) {
  check_outcome(run({}, {}, "surface.csv"), 0, {"Chose overlays = ", "epochs = ", "Ranges from"});
  const nlohmann::json chosen = results()["scenario"];
  BOOST_TEST(figure("/accuracy/test_rmse") < 0.05);
  BOOST_TEST(figure("/scenario/network/levels/0") > 4 * figure("/scenario/network/levels/1"));

  check_outcome(run({}, {"--out", "again"}, "cmacsim-out/resolved.toml"), 0);
  BOOST_TEST(read("again/predictions.csv") == read("cmacsim-out/predictions.csv"));

  write("surface.csv", table_text(1000));
  check_outcome(run({}, {"--out", "spoiled"}, "surface.csv"), 0, {"no better than"});
  BOOST_TEST(results("spoiled")["scenario"] == chosen);
  BOOST_TEST(read("spoiled/weights.cmac") == read("cmacsim-out/weights.cmac"));
}

BOOST_AUTO_TEST_CASE(the_choice_keeps_to_what_is_given) {
  check_outcome(run({"accelerator.overlays=8", "network.hash=none", "network.weights=256",
                     "training.epochs=7"},
                    {}, "surface.csv"),
                0);
  BOOST_TEST(figure("/scenario/network/overlays") <= 8);
  BOOST_TEST(figure("/scenario/training/epochs") == 7);
}

BOOST_AUTO_TEST_CASE(every_fixed_point_back_end_gives_the_same_bits) {
  check_outcome(run(), 0);
  for (const std::string backend : {"tlm", "rtl", "both"}) {
    check_outcome(run({}, {"--backend", backend, "--out", backend, "--log"}), 0);
    BOOST_TEST(read(backend + "/predictions.csv") == read("cmacsim-out/predictions.csv"));
    BOOST_TEST(read(backend + "/weights.cmac") == read("cmacsim-out/weights.cmac"));
    BOOST_TEST(read(backend + "/operations.csv") == read("tlm/operations.csv"));
    BOOST_TEST(results(backend)["accuracy"] == results()["accuracy"]);
  }
  const double operations = 10 * 320 + kRows;
  BOOST_TEST(figure("/cosim/operations", "both") == operations);
  BOOST_TEST(figure("/counters/operations", "both") == operations);
  BOOST_TEST(column("both/operations.csv").size() == operations);
  BOOST_TEST(figure("/latency/end_to_end/min", "both") > figure("/latency/recall/max", "both"));
}

BOOST_AUTO_TEST_CASE(a_waveform_and_a_report_are_written) {
  check_outcome(cmacsim({"run", "surface.toml", "--trace", "--set", "training.epochs=1"}), 0);
  BOOST_TEST(read("cmacsim-out/trace.fst").size() > 10000);
  BOOST_TEST(read("cmacsim-out/report.html").find("agree on every bit") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(wrong_rtl_fails_even_with_no_model_beside_it) {
  EditedRtl(path("edited"))
      .edit("cmac_adder_tree.sv", "fresh_q ? beat_sum", "fresh_q ? beat_sum + 1'b1");
  check_outcome(run({}, {"--backend", "rtl", "--rtl-dir", "edited"}), 1, {"bit-true core", "FAIL"});
  check_outcome(run({}, {"--backend", "both", "--rtl-dir", "edited"}), 1, {"First mismatch"});
  BOOST_TEST(figure("/cosim/value_mismatches") > 0);
  BOOST_TEST(!exists("cmacsim-out/weights.cmac"));
}

BOOST_AUTO_TEST_CASE(rtl_that_is_a_cycle_late_fails_unless_only_values_count) {
  const std::string start = "assign start_o = valid_i";
  EditedRtl(path("edited"))
      .edit("cmac_scheduler.sv", start,
            "logic seen_q; always_ff @(posedge clk_i) seen_q <= valid_i;\n" + start + " && seen_q");
  const Words edited = {"--backend", "both", "--rtl-dir", "edited"};
  check_outcome(run({}, edited), 1, {"start of operation 0"});
  BOOST_TEST(figure("/cosim/cycle_mismatches") > 0);
  check_outcome(run({}, edited + Words{"--values-only"}), 0);
}

BOOST_AUTO_TEST_CASE(every_shipped_scenario_learns_on_the_model) {
  for (const std::string name : {"demo", "compact", "fast", "shared", "full"}) {
    check_outcome(run({}, {"--backend", "tlm", "--out", name}, shipped_scenario(name)), 0);
    BOOST_TEST(figure("/accuracy/test_rmse", name) <
               0.07 * figure("/accuracy/baseline_test_rmse", name));
  }
  BOOST_TEST(figure("/throughput/cycles_per_recall", "fast") < 1.1);
}

BOOST_AUTO_TEST_CASE(expectations_decide_the_verdict) {
  check_outcome(run({"expect.accuracy.targets.z.test_rmse.max=1"}), 0);
  check_outcome(run({"expect.\"accuracy.test_rmse\"={max=1e-6}"}), 1, {"FAIL", "at most 1e-06"});
  BOOST_TEST(results()["verdict"] == "fail");
  check_outcome(run({"expect.accuracy.test_rmse.min=5"}), 1, {"at least 5"});
  check_outcome(run({"expect.latency.recall.max.max=1"}), 2, {"cannot be checked"});
  check_outcome(run({"platform.deadline_us=0.1", "expect.latency.deadline_misses.max=0"},
                    {"--backend", "tlm"}),
                1, {"latency.deadline_misses is 400"});
}

BOOST_AUTO_TEST_CASE(clamping_saturation_and_rounding_are_reported) {
  const std::vector<double> x = column("surface.csv", 2);
  check_outcome(run({"network.range=[[0.25, 0.5], [0, 1]]"}), 0, {"were clamped", "of \"x\""});
  BOOST_TEST(figure("/counts/clamped_inputs") ==
             std::count_if(x.begin(), x.end(), [](double v) { return v < 0.25 || v > 0.5; }));

  check_outcome(run({"network.weight_range=1"}, {"--backend", "tlm"}), 0, {"saturated a weight"});
  BOOST_TEST(figure("/counts/saturated_weights") == figure("/counters/saturations"));

  check_outcome(run({"accelerator.multiplier=false", "training.rate=0.3"}), 0, {"0.3 to 0.25"});
  check_outcome(run({}, {"--out", "exact"}), 0);
  BOOST_TEST(results()["accuracy"] == results("exact")["accuracy"]);
}

BOOST_AUTO_TEST_CASE(levels_follow_thresholds_and_wrapped_inputs_repeat) {
  write("steps.csv", "x,y\n0,1\n0.29,1\n0.3,5\n0.69,5\n0.7,2\n1,2\n");
  const Words table_lookup = {"network.overlays=1", "training.rate=1", "training.epochs=1"};
  check_outcome(run(table_lookup + Words{"data.test=steps.csv", "network.thresholds=[0.3, 0.7]"},
                    {}, "steps.csv"),
                0);
  BOOST_TEST(figure("/accuracy/test_rmse") < 1e-3);

  write("turn.csv", "angle,y\n45,1\n135,5\n225,2\n315,7\n");
  write("turns.csv", "angle,y\n405,1\n-45,7\n945,2\n");
  check_outcome(run(table_lookup + Words{"data.test=turns.csv", "network.levels=4",
                                         "network.wrap=true", "network.range=[0, 360]"},
                    {}, "turn.csv"),
                0);
  BOOST_TEST(figure("/accuracy/test_rmse") < 2e-3);
  BOOST_TEST(figure("/counts/clamped_inputs") == 0);
}

BOOST_AUTO_TEST_CASE(quantile_levels_resolve_a_skewed_input) {
  std::string text = "x,y\n";
  for (const double x : column("surface.csv", 2)) text += fmt::format("{},{}\n", std::pow(x, 4), x);
  write("skewed.csv", text);
  const Words network = {"network.overlays=4", "network.levels=64", "training.epochs=20"};
  check_outcome(run(network, {"--out", "uniform"}, "skewed.csv"), 0);
  check_outcome(run(network + Words{"network.quantiser=Quantiles"}, {}, "skewed.csv"), 0);
  BOOST_TEST(figure("/accuracy/test_rmse") < 0.3 * figure("/accuracy/test_rmse", "uniform"));
}

BOOST_AUTO_TEST_CASE(paths_in_a_scenario_start_from_its_folder) {
  write("sub/near.toml",
        "data.train = \"../surface.csv\"\nnetwork = {overlays = 4, levels = 16}\n");
  check_outcome(run({}, {}, "sub/near.toml"), 0, {"Chose epochs = "});
}

BOOST_AUTO_TEST_CASE(help_and_version) {
  check_outcome(cmacsim({"--help"}), 0, {"predict", "Examples:", "Exit status"});
  check_outcome(cmacsim({"run", "--help"}), 0, {"--backend", "Examples:"});
  check_outcome(cmacsim({"--version"}), 0, {"cmacsim "});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
