#include <cmath>
#include <set>

#include "cmacsim/data/sample_order.hpp"
#include "runs.hpp"

namespace cmacsim::tests {
namespace {

struct Hills : Runs {
  Hills() {
    write("hills.toml",
          "data = {generator = \"hills\", rows = 1000, noise = 0.05}\n"
          "network = {overlays = 8, levels = 32, range = [0, 1]}\n"
          "training.epochs = 10\n");
  }

  double test_rmse(const std::string& backend, const Words& settings) const {
    check_outcome(run("hills.toml", backend, settings), 0);
    return figure("/accuracy/test_rmse");
  }
};

// Each step of a walk over a 4 x 2 x 4 grid, as the points before and after it.
std::vector<std::pair<uint32_t, uint32_t>> steps_of(Order order) {
  Rows rows{3, 0};
  for (int point = 0; point < 32; ++point) {
    for (const int rank : {point >> 3, point >> 2 & 1, point & 3})
      rows.inputs.push_back(rank * rank);
  }
  const std::vector<uint32_t> walk = sample_order(rows, {}, order);
  std::vector<std::pair<uint32_t, uint32_t>> steps;
  for (size_t i = 1; i < walk.size(); ++i) steps.emplace_back(walk[i - 1], walk[i]);
  BOOST_TEST(steps.size() == 31U);
  return steps;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(learners, Hills)

BOOST_AUTO_TEST_CASE(serpentine_moves_one_place_and_gray_code_one_bit) {
  for (const auto& step : steps_of(Order::kSerpentine)) {
    const auto moved = [&](int shift, uint32_t mask) {
      return std::abs(int64_t{step.first >> shift & mask} - (step.second >> shift & mask));
    };
    BOOST_TEST(moved(3, 3) + moved(2, 1) + moved(0, 3) == 1);
  }
  uint32_t place = 0;
  for (const auto& [from, to] : steps_of(Order::kGray)) {
    ++place;
    BOOST_TEST(to == (place ^ place >> 1));
  }
}

// A run fails if the firmware's weights are not the core's.
BOOST_AUTO_TEST_CASE(firmware_takes_each_order_as_the_core_does) {
  std::set<double> errors;
  for (const std::string order : {"shuffled", "file", "serpentine", "gray"}) {
    const double polled = test_rmse("tlm", {"training.order=" + order});
    BOOST_TEST(test_rmse("tlm", {"training.order=" + order, "platform.transfer=stream"}) == polled);
    errors.insert(polled);
  }
  BOOST_TEST(errors.size() == 4U);
}

BOOST_AUTO_TEST_CASE(each_learner_nears_the_noise_with_its_defaults_and_repeats) {
  for (const Words& settings :
       std::vector<Words>{{"training.method=least_squares"},
                          {"training.method=kernel"},
                          {"training.method=batch", "training.epochs=100"},
                          {"training.momentum=0.3"},
                          {"network.ideal_hash=true"},
                          {"network.cell_width=20", "network.overlays=400", "network.levels=80"},
                          {"network.continuous=true", "network.basis=quadratic",
                           "training.method=least_squares"}}) {
    BOOST_TEST_CONTEXT(settings[0]) {
      const double error = test_rmse("reference", settings);
      BOOST_TEST(error < 0.075);
      check_outcome(run("cmacsim-out/resolved.toml", "reference"), 0);
      BOOST_TEST(figure("/accuracy/test_rmse") == error);
      check_outcome(run("hills.toml", "tlm", settings), 2,
                    {"the accelerator", "--backend reference"});
    }
  }
}

BOOST_AUTO_TEST_CASE(extra_overlays_are_exact_on_the_rtl_and_lower_the_error) {
  const Words settings = {
      "data.noise=0",   "network.cell_width=8", "data.generator=sinc-2d", "network.range=[-10,10]",
      "data.rows=2000", "training.rate=1",      "training.epochs=5"};
  BOOST_TEST(test_rmse("both", settings + Words{"network.overlays=24"}) <
             test_rmse("core", settings));
}

BOOST_AUTO_TEST_CASE(a_continuous_basis_gives_the_derivative_in_the_users_units) {
  const double stepped =
      test_rmse("reference", {"data.generator=sine", "data.noise=0", "network.basis=cubic"});
  const Words continuous = {"data.generator=sine", "data.noise=0", "network.basis=cubic",
                            "network.continuous=true", "training.method=least_squares"};
  BOOST_TEST(test_rmse("reference", continuous) < stepped / 20);
  const std::vector<table::Column> columns = output("slopes.csv");
  BOOST_TEST(columns.at(1).name == "d y / d x");
  BOOST_TEST(columns[0].values.size() == 200U);
  for (size_t row = 0; row < columns[0].values.size(); ++row) {
    const double slope = 2 * M_PI * std::cos(2 * M_PI * columns[0].values[row]);
    BOOST_CHECK_SMALL(columns[1].values[row] - slope, 0.1);
  }
}

BOOST_AUTO_TEST_CASE(what_a_learner_cannot_use_is_refused_with_the_reason) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"training.method=kernel", "data.rows=20000"}, "at most 8000, not 16000"},
      {{"training.method=kernel", "network.basis=linear"}, "use \"binary\""},
      {{"training.method=least_squares", "network.cell_width=8", "network.overlays=65536"},
       "rows times overlays"},
      {{"training.method=batch", "training.smoothing=0.1"}, "a step of LMS"},
      {{"training.method=kernel", "training.momentum=0.1"}, "takes no steps"},
      {{"training.ridge=1"}, "takes one"},
      {{"network.continuous=true"}, "flat across a cell"},
      {{"network.continuous=true", "network.basis=cubic", "network.quantiser=quantiles"},
       "equal levels"}};
  for (const auto& [settings, part] : cases) {
    check_outcome(run("hills.toml", "reference", settings), 2, {part});
  }
  check_outcome(run("hills.toml", "reference", {"training.method=batch", "training.rate=1"}), 1,
                {"Batch updating diverges", "clearly worse"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
