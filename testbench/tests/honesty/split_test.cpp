// The test error must be that of rows which the network has not seen.
#include <set>

#include "honesty/tables.hpp"

namespace cmacsim::tests {
namespace {

struct Splits : Tables {
  static constexpr const char* kLogHeader = "timestamp,a,b,c,y";

  Samples repeats(size_t different, size_t copies) {
    Samples rows;
    for (const auto& row : scattered(different, 0.3)) rows.insert(rows.end(), copies, row);
    return rows;
  }

  // Drifting signals, none of which says anything of another.
  Samples log(size_t count) {
    Samples rows;
    std::vector<double> speeds(4);
    std::vector<double> row(5);
    for (row[0] = 1.7e9; rows.size() < count; ++row[0]) {
      for (size_t i = 0; i < speeds.size(); ++i)
        row[i + 1] += speeds[i] = 0.95 * speeds[i] + normal();
      rows.push_back(row);
    }
    return rows;
  }

  // A sweep of `a`, at each step of which `b` takes its five settings.
  Samples grid(const std::function<double(int step)>& a_at, int steps, double noise) {
    Samples rows;
    for (int step = 0; step < steps; ++step) {
      const double a = a_at(step);
      for (const double b : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        rows.push_back({a, b, hill(a, b) + noise * normal()});
      }
    }
    return rows;
  }

  Samples test_rows() const { return numbers_in(read("cmacsim-out/predictions.csv")); }

  size_t different_values_in_test(size_t column) const {
    std::set<double> values;
    for (const auto& row : test_rows()) values.insert(row[column]);
    return values.size();
  }

  static void check_within_a_quarter(double reported, double on_new_rows) {
    BOOST_TEST_MESSAGE("reported " << reported << ", on new rows " << on_new_rows);
    BOOST_TEST(std::abs(reported / on_new_rows - 1) <= 0.25,
               reported << " against " << on_new_rows);
  }

  // The seeds are 1 to 5, or five from the number after "--".
  void for_five_seeds(const std::function<void()>& body) {
    const auto& suite = boost::unit_test::framework::master_test_suite();
    const int first = suite.argc > 1 ? std::stoi(suite.argv[1]) : 1;
    for (int seed = first; seed < first + 5; ++seed) {
      random.seed(seed);
      BOOST_TEST_CONTEXT("seed " << seed) { body(); }
    }
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(splits, Splits)

BOOST_AUTO_TEST_CASE(the_error_of_repeated_rows_is_that_of_new_rows) {
  for_five_seeds([&] {
    save("t.csv", repeats(400, 5));
    check_outcome(fit("t.csv"), 0, {"equal inputs stay on one side"});
    check_within_a_quarter(test_rmse(), rmse_on(scattered(4000, 0.3)));
  });
}

BOOST_AUTO_TEST_CASE(the_error_of_a_log_is_that_of_its_continuation) {
  for_five_seeds([&] {
    const Samples all = log(3600);
    const Samples continuation(all.begin() + 3000, all.end());
    save("t.csv", {all.begin(), all.begin() + 3000}, kLogHeader);
    check_outcome(fit("t.csv"), 0, {"the last fifth is the test", "\"timestamp\""});
    BOOST_TEST(test_rows().front()[0] == all[2400][1]);
    double mean = 0;
    double squares = 0;
    for (size_t row = 0; row < 2400; ++row) mean += all[row].back() / 2400;
    for (const auto& row : continuation) squares += std::pow(row.back() - mean, 2) / 600;
    check_within_a_quarter(test_rmse() / figure("/accuracy/baseline_test_rmse"),
                           rmse_on(continuation, kLogHeader) / std::sqrt(squares));
  });
}

BOOST_AUTO_TEST_CASE(the_error_of_a_grid_is_that_of_new_rows) {
  for_five_seeds([&] {
    save("t.csv", grid([](int step) { return step / 99.0; }, 100, 0.01));
    check_outcome(fit("t.csv"), 0);
    BOOST_TEST(different_values_in_test(1) == 5);
    check_within_a_quarter(test_rmse(), rmse_on(grid([&](int) { return uniform(); }, 800, 0.01)));
  });
}

BOOST_AUTO_TEST_CASE(a_log_whose_inputs_explain_its_target_is_learned) {
  Samples rows;
  for (double t = 0; t < 2000; ++t) {
    const double a = 0.5 + 0.5 * std::sin(t / 37);
    const double b = 0.5 + 0.5 * std::sin(t / 11.3);
    rows.push_back({1.7e9 + t, a, b, hill(a, b) + 0.2 * normal()});
  }
  save("t.csv", rows, "time,a,b,y");
  check_outcome(fit("t.csv"), 0);
  BOOST_TEST(split() == "tail");
  BOOST_TEST(test_rmse() < 0.23);
}

BOOST_AUTO_TEST_CASE(a_log_with_no_time_gets_both_errors) {
  Samples rows = log(2000);
  for (auto& row : rows) row.erase(row.begin());
  save("t.csv", rows, "a,b,c,y");
  check_outcome(fit("t.csv"), 0, {"neighbouring rows are alike", "If a log", "data.split"});
  BOOST_TEST(test_rmse() < 0.2 * figure("/accuracy/baseline_test_rmse"));
  BOOST_TEST(figure("/accuracy/block_test_rmse") >
             0.6 * figure("/accuracy/baseline_block_test_rmse"));
}

BOOST_AUTO_TEST_CASE(a_setting_that_goes_round_is_not_hidden) {
  for (const int period : {5, 10, 50}) {
    Samples rows;
    for (int row = 0; row < 500; ++row) {
      // Visited out of order, and measured with a little noise.
      const double b = row * 3 % period / (period - 1.0) + 1e-4 * normal();
      const double a = uniform();
      rows.push_back({a, b, hill(a, b)});
    }
    save("t.csv", rows);
    check_outcome(fit("t.csv", kGivenNetwork), 0);
    BOOST_TEST(split() == "random", "period " << period);
    BOOST_TEST(test_rmse() < 0.06);
  }
}

BOOST_AUTO_TEST_CASE(a_shuffled_table_keeps_every_fifth_row_but_for_repeats) {
  for (const size_t count : {5, 12, 40, 333, 3000}) {
    Samples rows = scattered(count, 0);
    const bool has_repeat = count >= 40;
    if (has_repeat) rows[19] = rows[2];
    save("t.csv", rows);
    fit("t.csv", kGivenNetwork);
    BOOST_TEST(split() == "every-fifth", count << " rows");
    BOOST_TEST(!results().at("accuracy").contains("block_test_rmse"));
    std::vector<double> wanted;
    std::vector<double> tested;
    for (size_t row = 4; row < count; row += 5) {
      if (row != 19) wanted.push_back(rows[row][0]);
    }
    for (const auto& row : test_rows()) tested.push_back(row[0]);
    BOOST_TEST(tested == wanted);
  }
}

BOOST_AUTO_TEST_CASE(data_split_overrides_the_rule) {
  const Samples rows = repeats(100, 5);
  save("t.csv", rows);
  check_outcome(fit("t.csv", kGivenNetwork + Words{"data.split=every-fifth"}), 0,
                {"data.split says", "only repeats"});
  BOOST_TEST(different_values_in_test(0) == 100);
  for (const std::string rule : {"random", "tail"}) {
    fit("t.csv", kGivenNetwork + Words{"data.split=" + rule});
    BOOST_TEST(split() == rule);
    BOOST_TEST(different_values_in_test(0) == 20);
  }
  BOOST_TEST(test_rows().front()[0] == rows[400][0]);
  check_outcome(fit("t.csv", {"data.split=last"}), 2, {"\"tail\""});
}

BOOST_AUTO_TEST_CASE(resuming_keeps_the_split) {
  save("t.csv", scattered(200, 0));
  check_outcome(fit("t.csv", kGivenNetwork + Words{"data.split=tail"}), 0);
  check_outcome(fit("t.csv", {"training.resume=cmacsim-out/weights.cmac"}), 0);
  BOOST_TEST(split() == "tail");
}

BOOST_AUTO_TEST_CASE(a_very_common_point_and_a_handful_of_settings_are_trained_on) {
  Samples rows = scattered(200, 0);
  for (size_t row = 4; row < rows.size(); row += 3) rows[row] = {0, 0, 0};
  save("t.csv", rows);
  check_outcome(fit("t.csv", kGivenNetwork), 0);
  for (const auto& row : test_rows()) BOOST_TEST(row[0] != 0);

  rows.clear();
  for (int row = 0; row < 200; ++row) rows.push_back({row % 5 * 1.0, row % 5 % 2 + 0.1 * normal()});
  save("t.csv", rows, "gear,y");
  check_outcome(fit("t.csv"), 0, {"only repeats"});
  BOOST_TEST(test_rmse() < 0.15);
}

BOOST_AUTO_TEST_CASE(a_sweep_validates_by_the_same_rule) {
  save("t.csv", repeats(200, 5));
  check_outcome(cmacsim({"explore", "t.csv", "--backend", "tlm", "--no-report", "--set",
                         "explore.network.overlays=[8, 16]"}),
                0);
  BOOST_TEST(figure("/explore/recommended/figures/validation_rmse") > 0.25);
}

BOOST_AUTO_TEST_CASE(a_series_that_repeats_a_stroke_says_so_and_gets_short_lags) {
  const auto record = [](int steps, const std::function<double(double)>& input) {
    Samples rows;
    double y = 0;
    for (int k = 0; k < steps; ++k) {
      rows.push_back({input(2 * M_PI * k), y});
      y = 0.8 * y + 0.2 * std::tanh(2 * rows.back()[0]);
    }
    return rows;
  };
  const auto two_sines = [](double slow, double fast) {
    return [=](double x) { return 0.6 * std::sin(x / slow) + 0.4 * std::sin(x / fast + 1); };
  };
  save("t.csv", record(1500, two_sines(200, 200.0 / 7)), "u,y");
  check_outcome(fit("t.csv", {"series.enabled=true"}), 0, {"only repeats the training rows"});
  const nlohmann::json series = results().at("scenario").at("series");
  BOOST_TEST(series.at("input_lags").at(0).back() <= 4);
  BOOST_TEST(series.at("output_lags").at(0).back() <= 4);

  save("other.csv", record(600, two_sines(171, 23)), "u,y");
  const auto other = fit("cmacsim-out/resolved.toml", {"data.test=other.csv"});
  check_outcome(other, 0);
  BOOST_TEST(other.output.find("only repeats") == std::string::npos);
  BOOST_TEST(figure("/accuracy/free_run_rmse") < 0.2 * figure("/accuracy/baseline_free_run_rmse"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
