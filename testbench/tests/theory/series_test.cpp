#include <fmt/format.h>

#include <cmath>
#include <random>

#include "runs.hpp"

namespace cmacsim::tests {
namespace {

// A tank whose level y follows the pump u nine steps late, and an angle that u turns.
struct TankRecord : Runs {
  static constexpr int kSteps = 600;

  // `spoil` is added to y from the twentieth step of the test on.
  static std::string record(double spoil = 0) {
    std::mt19937 random(3);
    std::string text = "step,u,y,angle\n";
    std::vector<double> u(9);
    double y = 100;
    double angle = 0;
    for (int k = 0; k < kSteps; ++k) {
      y = 100 + 0.8 * (y - 100) + 0.2 * u[k];
      angle = std::fmod(angle + 0.3 + 0.1 * u.back(), 2 * M_PI);
      u.push_back(k % 4 == 0 ? random() % 2001 / 1000.0 - 1 : u.back());
      text += fmt::format("{},{},{},{}\n", k, u.back(), y + (k >= 500 ? spoil : 0), angle);
    }
    return text;
  }

  TankRecord() {
    write("tank.csv", record());
    const std::string data = "data = {train = \"tank.csv\", inputs = \"u\", targets = \"y\"}\n";
    write("auto.toml", data + "series.enabled = true\n");
    write("tank.toml", data +
                           "series = {input_lags = [9], output_lags = [1, 2], step = true}\n"
                           "network = {overlays = 32, levels = 64}\ntraining.epochs = 20\n");
  }

  double free_run_rmse() const { return figure("/accuracy/free_run_rmse"); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(time_series, TankRecord)

BOOST_AUTO_TEST_CASE(rows_are_the_lagged_steps_of_the_last_fifth) {
  check_outcome(run("tank.toml", "core"), 0, {"471 training and 111 test rows", "Free run"});
  const std::vector<table::Column> given = table::read_table(path("tank.csv")).columns;
  const std::vector<table::Column> rows = output("predictions.csv");
  const std::vector<table::Column> free_run = output("free_run.csv");
  BOOST_TEST(rows.at(2).name == "y(k-2)");
  double squares = 0;
  for (size_t row = 0, k = 489; k < kSteps; ++row, ++k) {
    const std::vector<double>& y = given[2].values;
    BOOST_TEST(rows[0].values.at(row) == given[1].values[k - 9]);
    BOOST_TEST(rows[2].values[row] == y[k - 2]);
    BOOST_TEST(rows[3].values[row] == y[k] - y[k - 1]);
    squares += std::pow(free_run.at(3).values.at(row) - y[k], 2);
  }
  BOOST_CHECK_CLOSE(free_run_rmse(), std::sqrt(squares / 111), 1e-6);
}

BOOST_AUTO_TEST_CASE(the_free_run_is_the_same_on_every_fixed_point_back_end) {
  check_outcome(run("tank.toml", "both"), 0, {"0 value mismatches, 0 cycle mismatches"});
  BOOST_TEST(figure("/cosim/operations") == 471 * 21 + 111 * 2);
  const std::string outputs = read("cmacsim-out/free_run.csv");
  for (const char* setting : {"transfer=stream", "transfer=interrupt", "cpu=rv32"}) {
    check_outcome(run("tank.toml", "tlm", {std::string("platform.") + setting}), 0);
    BOOST_TEST(read("cmacsim-out/free_run.csv") == outputs);
  }
  check_outcome(run("tank.toml", "core"), 0);
  BOOST_TEST(read("cmacsim-out/free_run.csv") == outputs);
}

BOOST_AUTO_TEST_CASE(integer_feedback_follows_double_precision) {
  for (const Words& settings : std::vector<Words>{
           {},
           {"series.step=false"},
           {"network.quantiser=quantiles"},
           {"network.range=[[],[0,200],[]]", "network.levels=[64,16384,64]"},
           {"data.targets=[\"y\",\"angle\"]", "series.output_lags=[[1],[1]]", "series.step=false",
            "network.range=[[],[],[0,6.2832]]", "network.wrap=[false,false,true]",
            // The angle is there to wrap, and is not learned well.
            "expect.accuracy.targets.angle(k).free_run_rmse.max=4"}}) {
    check_outcome(run("tank.toml", "tlm", settings + Words{"accelerator.weight_bits=24"}), 0);
    const nlohmann::json level = results()["accuracy"]["targets"].back();
    BOOST_CHECK_CLOSE(level["free_run_rmse"].get<double>(),
                      level["reference_free_run_rmse"].get<double>(), 5);
    BOOST_TEST(free_run_rmse() > figure("/accuracy/test_rmse"));
  }
}

BOOST_AUTO_TEST_CASE(lags_are_found_and_nothing_reads_the_measured_test_outputs) {
  check_outcome(run("auto.toml", "tlm"), 0, {"Chose input_lags", "free-run RMSE"});
  const nlohmann::json chosen = results().at("scenario");
  const std::vector<int> lags = chosen["series"]["input_lags"][0];
  BOOST_TEST(std::count(lags.begin(), lags.end(), 9) == 1);
  BOOST_TEST(free_run_rmse() < 0.05);
  const std::vector<double> free_run = output("free_run.csv").at(3).values;

  check_outcome(run("cmacsim-out/resolved.toml", "core"), 0);
  BOOST_TEST(output("free_run.csv").at(3).values == free_run);
  write("tank.csv", record(5));
  check_outcome(run("auto.toml", "tlm"), 0);
  BOOST_TEST(results().at("scenario") == chosen);
  BOOST_TEST(output("free_run.csv").at(3).values == free_run);
}

BOOST_AUTO_TEST_CASE(a_series_needs_no_input_and_a_ramp_runs_on_past_its_range) {
  std::string ramp = "step,y\n";
  for (int k = 0; k < 100; ++k) ramp += fmt::format("{},{:.1f}\n", k, 5 + 0.1 * k);
  write("ramp.csv", ramp);
  check_outcome(run("ramp.csv", "tlm", {"series.step=true"}), 0, {"Left out"});
  BOOST_TEST(free_run_rmse() < 1e-5);
}

BOOST_AUTO_TEST_CASE(training_goes_on_from_saved_weights_with_the_same_lags) {
  check_outcome(run("tank.toml", "core"), 0);
  const double error = free_run_rmse();
  write("saved.cmac", read("cmacsim-out/weights.cmac"));
  check_outcome(run("tank.toml", "core", {"training.resume=saved.cmac", "training.epochs=0"}), 0);
  BOOST_TEST(free_run_rmse() == error);
  check_outcome(run("tank.toml", "core", {"training.resume=saved.cmac", "series.input_lags=8"}), 2,
                {"trained on u(k-9)"});
}

BOOST_AUTO_TEST_CASE(settings_that_make_no_series_are_refused) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"series.output_lags=[0]"}, "from 1 to"},
      {{"series.input_lags=[200]"}, "one part has 120"},
      {{"series.input_lags=[[1],[2]]"}, "2 lists for 1 columns"},
      {{"series.input_lags=[]", "series.output_lags=[]"}, "make 0 inputs"},
      {{"series.test_targets=angle"}, "name one for each"},
      {{"series.test_inputs=u", "series.test_targets=y"}, "also trained on"}};
  for (const auto& [settings, part] : cases)
    check_outcome(run("tank.toml", "core", settings), 2, {part});
  check_outcome(run("auto.toml", "core", {"network.levels=[8,8]"}), 2, {"lags cannot be chosen"});
}

BOOST_AUTO_TEST_CASE(the_tutorial_runs) {
  check_outcome(run(shipped_scenario("series"), "tlm"), 0, {"Chose input_lags", "Free run"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
