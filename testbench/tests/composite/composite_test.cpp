#include <cmath>
#include <sstream>

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct Composites : Workspace {
  ToolResult run(const std::string& file, const std::string& backend,
                 const Words& settings = {}) const {
    return cmacsim(with_settings({"run", file, "--backend", backend, "--no-report"}, settings));
  }

  static std::string shipped(const std::string& name) {
    return shipped_scenario("composite/" + name);
  }

  // Two targets, and inputs that wrap.
  std::string small_arm() const {
    write("arm.toml", R"(
      data = { generator = "robot-arm", rows = 150 }
      training = { rate = 0.5, epochs = 2 }
      [network]
      overlays = 8
      levels = 32
      weights = 4096
      wrap = [true, true, false, false]
      range = [[-3.1416, 3.1416], [-3.1416, 3.1416], [-1.9, 1.9], [-2, 2]])");
    return "arm.toml";
  }

  // Straight along each input, so interpolation between the points is exact.
  static double trilinear(double x, double y, double z) {
    return 3 + x * y - 2 * y * z + x * y * z;
  }

  void write_grid(const std::string& name, const std::vector<double>& xs,
                  const std::vector<double>& ys, const std::vector<double>& zs,
                  const std::string& more = "") const {
    std::ostringstream table;
    table.precision(17);
    table << "x,y,z,w\n";
    for (const double y : ys) {
      for (const double z : zs) {
        for (const double x : xs)
          table << x << ',' << y << ',' << z << ',' << trilinear(x, y, z) << '\n';
      }
    }
    write(name, table.str() + more);
  }

  void check_exact(const std::string& file, const Words& settings) const {
    BOOST_TEST_CONTEXT(settings.front()) {
      check_outcome(run(file, "both", settings), 0);
      BOOST_TEST(figure("/cosim/operations") > figure("/rows/train"));
      BOOST_TEST(figure("/cosim/value_mismatches") == 0);
      BOOST_TEST(figure("/cosim/cycle_mismatches") == 0);
      BOOST_TEST(figure("/composite/cycles_per_recall") > 0);
      BOOST_TEST(figure("/plain/cycles_per_recall") > 0);
    }
  }
};

BOOST_FIXTURE_TEST_SUITE(composite, Composites)

BOOST_AUTO_TEST_CASE(each_variant_is_exact_on_the_rtl) {
  const std::string arm = small_arm();
  check_exact(arm, {"network.variant=multi-resolution", "network.layout=shared"});
  check_exact(arm, {"network.variant=dither", "accelerator.command_depth=1"});
  check_exact(arm, {"network.variant=hcmac", "platform.transfer=interrupt"});
  check_exact(arm, {"network.variant=sop", "network.factor_inputs=2", "network.modules=5"});
  BOOST_TEST(figure("/composite/networks") == 6);
  check_exact(shipped("ms-cmac"),
              {"data.grid=13", "data.spacing=2", "expect.accuracy.test_rmse.max=1"});
}

BOOST_AUTO_TEST_CASE(the_rv32_processor_gets_the_same_bits_and_pays_for_its_arithmetic) {
  for (const std::string variant : {"sop", "hcmac", "dither", "multi-resolution"}) {
    BOOST_TEST_CONTEXT(variant) {
      check_outcome(run(small_arm(), "tlm", {"network.variant=" + variant}), 0);
      const std::string predictions = read("cmacsim-out/predictions.csv");
      const double host_cycles = figure("/composite/cycles_per_recall");
      check_outcome(run(small_arm(), "tlm", {"network.variant=" + variant, "platform.cpu=rv32"}),
                    0);
      BOOST_TEST(read("cmacsim-out/predictions.csv") == predictions);
      BOOST_TEST(figure("/composite/cycles_per_recall") > host_cycles);
      BOOST_TEST(figure("/latency/recall/max") == figure("/latency/end_to_end/max"));
    }
  }
}

BOOST_AUTO_TEST_CASE(shipped_scenarios_beat_the_plain_network_and_lose_little_in_fixed_point) {
  for (const char* name : {"multi-resolution", "sop", "hcmac", "ms-cmac", "dither"}) {
    BOOST_TEST_CONTEXT(name) {
      check_outcome(run(shipped(name), "tlm"), 0, {"Composite", "Plain"});
      const double error = figure("/accuracy/test_rmse");
      BOOST_TEST(std::abs(error / figure("/accuracy/reference_test_rmse") - 1) < 0.1);
      BOOST_TEST(error < figure("/plain/test_rmse"));
    }
  }
}

BOOST_AUTO_TEST_CASE(inputs_that_interact_become_neighbours) {
  check_outcome(run(shipped("hcmac"), "core",
                    {"data.rows=4000", "training.epochs=2", "expect.accuracy.test_rmse.max=1"}),
                0);
  const nlohmann::json scenario = results()["scenario"];
  std::vector<int> subscripts;  // from 0
  for (const size_t number : scenario["network"]["tree"]) {
    subscripts.push_back(scenario["data"]["inputs"][number - 1].get<std::string>()[1] - '1');
  }
  BOOST_TEST_REQUIRE(subscripts.size() == 8);
  for (size_t i = 0; i < 8; ++i) {
    BOOST_TEST(subscripts[i] / 2 == subscripts[i ^ 1] / 2);
    BOOST_TEST(subscripts[i] / 4 == subscripts[i ^ 2] / 4);
  }
}

BOOST_AUTO_TEST_CASE(modules_are_added_until_the_goal_is_met) {
  // This function is one product plus a constant.
  const Words hills = {"data.generator=hills", "data.rows=500", "training.epochs=60",
                       "expect.accuracy.test_rmse.max=0.1"};
  check_outcome(run(shipped("sop"), "core", hills), 0);
  BOOST_TEST(figure("/composite/modules") == 8);
  check_outcome(run(shipped("sop"), "core", hills + Words{"training.goal_rmse=0.1"}), 0);
  BOOST_TEST(figure("/composite/modules") < 4);
}

BOOST_AUTO_TEST_CASE(ms_cmac_interpolates_between_the_points_of_a_grid) {
  write_grid("grid.csv", {0, 1, 2, 3}, {-1, 1}, {0, 2, 4});
  write_grid("between.csv", {0.25, 2.5, 3}, {-0.5, 0.875}, {0, 1.25, 3.5});
  check_outcome(run("grid.csv", "tlm", {"network.variant=ms-cmac", "data.test=between.csv"}), 0);
  BOOST_TEST(figure("/accuracy/reference_test_rmse") < 1e-12);
  BOOST_TEST(figure("/accuracy/test_rmse") < 1e-3);
  BOOST_TEST(figure("/accuracy/baseline_test_rmse") > 1);
}

BOOST_AUTO_TEST_CASE(ms_cmac_says_why_rows_are_no_grid) {
  const Words variant = {"network.variant=ms-cmac"};
  const Words tested = variant + Words{"data.test=grid.csv"};
  write_grid("grid.csv", {0, 1, 2, 3}, {-1, 1}, {0, 2, 4});
  check_outcome(run("grid.csv", "core", variant), 2, {"19 of the 24 points", "data.test"});
  check_outcome(run("grid.csv", "core", tested + Words{"network.overlays=12"}), 2,
                {"power of two"});
  write_grid("grid.csv", {0, 1, 2, 5}, {-1, 1}, {0, 2, 4});
  check_outcome(run("grid.csv", "core", tested), 2, {"\"x\" are not evenly spaced"});
  write_grid("grid.csv", {0, 1, 2}, {-1, 1}, {0, 2}, "1,-1,2,7\n");
  check_outcome(run("grid.csv", "core", tested), 2, {"(1, -1, 2) is there twice"});
  write_grid("grid.csv", {0, 1, 2}, {-1, 1}, {7});
  check_outcome(run("grid.csv", "core", tested + Words{"data.inputs=[1,2,3]"}), 2,
                {"\"z\" has only one value"});
}

BOOST_AUTO_TEST_CASE(settings_that_a_variant_cannot_use_are_refused) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"network.variant=sop", "platform.transfer=stream"}, "cannot stream"},
      {{"network.variant=sop", "network.modules=17"}, "at most 16 modules"},
      {{"network.variant=sop", "network.hash=mixed"}, "its own weight"},
      {{"network.variant=hcmac", "network.weights=64"}, "more than 64 weights"},
      {{"network.variant=hcmac", "network.tree=[1,2,2,4]"}, "each input once"},
      {{"network.variant=hcmac", "accelerator.networks=2"}, "needs 3 networks"},
      {{"network.variant=dither", "network.quantiser=quantiles"}, "equal levels"},
      {{"network.variant=dither", "network.levels=16384"}, "levels times recalls"}};
  for (const auto& [settings, reason] : cases) {
    check_outcome(run(small_arm(), "core", settings), 2, {reason});
  }
  check_outcome(run(shipped("dither"), "core", {"network.variant=sop"}), 2, {"only one"});
  check_outcome(cmacsim({"export", shipped("dither"), "--backend", "tlm"}), 0, {"datasheet.md"});
}

BOOST_AUTO_TEST_CASE(chosen_settings_can_be_run_again) {
  write("bare.toml", "data = { generator = 'tilted-wave', rows = 40 }");
  for (const std::string variant : {"sop", "hcmac", "dither", "multi-resolution"}) {
    BOOST_TEST_CONTEXT(variant) {
      check_outcome(run("bare.toml", "core", {"network.variant=" + variant}), 0, {"Chose"});
      const std::string predictions = read("cmacsim-out/predictions.csv");
      write("again.toml", read("cmacsim-out/resolved.toml"));
      check_outcome(run("again.toml", "core"), 0);
      BOOST_TEST(read("cmacsim-out/predictions.csv") == predictions);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_composite_runs_free_on_a_time_series_and_is_reported) {
  write("plant.toml", R"(
    data = { generator = "cubic-plant-excited" }
    series = { input_lags = [1], output_lags = [1] }
    network = { variant = "sop", levels = 128 }
    training = { rate = 0.5, epochs = 10 })");
  check_outcome(cmacsim({"run", "plant.toml", "--backend", "tlm"}), 0);
  BOOST_TEST(figure("/accuracy/free_run_rmse") < 0.2 * figure("/accuracy/baseline_test_rmse"));
  BOOST_TEST(read("cmacsim-out/report.html").find("Beside a plain network") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace cmacsim::tests
