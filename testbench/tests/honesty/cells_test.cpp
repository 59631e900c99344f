// Strays, missing values and long tails.
#include "honesty/tables.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(odd_cells, Tables)

BOOST_AUTO_TEST_CASE(strays_are_named_and_leave_the_fit_of_the_clean_table) {
  const Samples clean = scattered(290, 0);
  save("t.csv", clean);
  check_outcome(fit("t.csv", kGivenNetwork), 0);
  const double of_clean = test_rmse();
  const struct {
    size_t column;
    double value;
    size_t count;
  } cases[] = {{0, -999, 10}, {0, 9.9e37, 1}, {2, -999, 10},
               {2, 14.5, 1},  {1, 65535, 25}, {0, 9.9e37, 70}};
  for (const auto& [column, value, count] : cases) {
    Samples rows = clean;
    for (size_t i = 0; i < count; ++i) {
      (*rows.insert(rows.begin() + 7 + (count > 25 ? 4 : 11) * i, {0.5, 0.5, 1}))[column] = value;
    }
    save("t.csv", rows);
    check_outcome(
        fit("t.csv", kGivenNetwork), 0,
        {fmt::format("Skipped {} of", count), fmt::format("{} on line 9", value), "data.missing"});
    BOOST_TEST(test_rmse() == of_clean);
    const auto named = fit("t.csv", kGivenNetwork + Words{fmt::format("data.missing={}", value)});
    check_outcome(named, 0, {fmt::format("Skipped {} of", count)});
    BOOST_TEST(named.output.find("stray") == std::string::npos);
    BOOST_TEST(test_rmse() == of_clean);
    fit("t.csv", kGivenNetwork + Words{"data.strays=keep"});
    BOOST_TEST(test_rmse() > 3 * of_clean);
  }
}

BOOST_AUTO_TEST_CASE(near_codes_and_scattered_spikes_are_strays_but_a_rare_mode_is_not) {
  const Samples clean = scattered(400, 0);
  const auto rows_left = [&](const std::function<void(std::vector<double>&, bool)>& edit) {
    Samples rows = clean;
    for (size_t row = 0; row < rows.size(); ++row) edit(rows[row], row % 40 == 3);
    save("t.csv", rows);
    fit("t.csv", kGivenNetwork);
    return figure("/rows/train") + figure("/rows/test");
  };
  BOOST_TEST(rows_left([](auto& row, bool odd) { row[0] = odd ? 999 : 300 * row[0]; }) == 390);
  BOOST_TEST(rows_left([](auto& row, bool odd) { row[0] = odd ? 999 : 900 * row[0]; }) == 400);
  BOOST_TEST(rows_left([&](auto& row, bool odd) { row[2] += odd ? 50 + 50 * uniform() : 0; }) ==
             390);
  BOOST_TEST(rows_left([](auto& row, bool odd) {
               if (odd) row = {row[0], 30, 40 + row[2]};
             }) == 400);
}

BOOST_AUTO_TEST_CASE(a_series_with_its_newest_row_first_gives_the_same_fit) {
  Samples rows = {{0, 0, 0}};
  for (int k = 1; k < 300; ++k) rows.push_back({0.1 * k, uniform(), rows.back()[1]});
  const Words series =
      kGivenNetwork + Words{"series.input_lags=1", "series.output_lags=[]", "series.step=false"};
  save("t.csv", rows, "time,u,y");
  check_outcome(fit("t.csv", series), 0);
  const double forward = test_rmse();
  save("t.csv", {rows.rbegin(), rows.rend()}, "time,u,y");
  check_outcome(fit("t.csv", series), 0, {"from its last row"});
  BOOST_TEST(test_rmse() == forward);
}

BOOST_AUTO_TEST_CASE(text_markers_are_skipped_in_both_tables_and_remembered) {
  save("t.csv", scattered(100, 0), "a,b,y\n?,1,1\n0.5,,1");
  check_outcome(fit("t.csv", kGivenNetwork), 2, {"data.missing"});
  check_outcome(fit("t.csv", kGivenNetwork + Words{"data.missing=['?', '']", "data.test=t.csv"}), 0,
                {"Skipped 2 of the 102 rows"});
  BOOST_TEST(figure("/rows/test") == 100);
  check_outcome(fit("cmacsim-out/resolved.toml"), 0, {"Skipped 2 of the 102 rows"});
  check_outcome(cmacsim({"predict", "cmacsim-out/weights.cmac", "t.csv"}), 0, {"2 of 102 rows"});
}

BOOST_AUTO_TEST_CASE(real_tails_pulses_and_peaks_lose_no_row) {
  const std::vector<std::function<double(size_t row)>> columns = {
      [&](size_t) { return std::pow(10, 6 * uniform()); },
      [&](size_t) { return std::exp(2 * normal()); },
      [](size_t row) { return std::pow(10, row % 12); },
      [](size_t row) { return row % 40 == 7 ? 1 : 0; },
      [&](size_t row) { return (row % 20 == 7 ? 5 : 0) + 0.001 * normal(); },
      [](size_t row) { return std::exp(-std::pow((row - 250.3) / 3, 2)); }};
  for (size_t kind = 0; kind < columns.size(); ++kind) {
    Samples rows = scattered(500, 0);
    for (size_t row = 0; row < rows.size(); ++row) rows[row][1] = columns[kind](row);
    save("t.csv", rows);
    fit("t.csv", kGivenNetwork);
    BOOST_TEST(figure("/rows/train") + figure("/rows/test") == 500, "kind " << kind);
  }
}

BOOST_AUTO_TEST_CASE(a_series_refuses_a_stray_and_fills_in_a_missing_value) {
  Samples rows;
  for (int k = 0; k < 300; ++k) rows.push_back({std::sin(k / 9.0), std::sin((k - 1) / 9.0)});
  rows[100][1] = -999;
  save("t.csv", rows, "u,y");
  const Words series =
      kGivenNetwork + Words{"series.input_lags=1", "series.output_lags=[]", "series.step=false"};
  check_outcome(fit("t.csv", series), 2, {"-999 on line 102", "data.missing=[-999]"});
  check_outcome(fit("t.csv", series + Words{"data.missing=[-999]"}), 0, {"interpolated"});
  BOOST_TEST(test_rmse() < 0.03);
}

BOOST_AUTO_TEST_CASE(an_input_over_six_decades_is_learned_and_saved) {
  const Samples even = scattered(1000, 0.01);
  save("t.csv", even);
  check_outcome(fit("t.csv"), 0);
  const double of_even = test_rmse();
  const std::vector<double (*)(double)> spreads = {
      [](double a) { return std::pow(10, 6 * a); },
      [](double a) { return -std::pow(10, -3 - 6 * a); },
      [](double a) { return std::sinh(28 * (a - 0.5)); }};
  for (const auto spread : spreads) {
    Samples rows = even;
    for (auto& row : rows) row[0] = spread(row[0]);
    save("t.csv", rows);
    check_outcome(fit("t.csv"), 0, {"knee"});
    BOOST_TEST(test_rmse() < 1.2 * of_even);
    BOOST_TEST(rmse_on(rows) < 1.2 * of_even);
  }
}

BOOST_AUTO_TEST_CASE(bunched_inputs_get_quantile_levels) {
  Samples rows = scattered(1000, 0.01);
  for (auto& row : rows) row[0] = 1000 + row[0] + 100 * std::floor(4 * row[0]);
  save("t.csv", rows);
  check_outcome(fit("t.csv"), 0, {"quantiles"});
  const double chosen = test_rmse();
  check_outcome(fit("t.csv", {"network.quantiser=uniform"}), 0);
  BOOST_TEST(chosen < 0.5 * test_rmse());
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_target_is_named) {
  Samples rows = scattered(300, 0);
  save("t.csv", rows);
  BOOST_TEST(fit("t.csv", kGivenNetwork).output.find("other units") == std::string::npos);
  for (auto& row : rows) row.insert(row.begin(), 32 + 1.8 * row.back());
  save("t.csv", rows, "y_f,a,b,y");
  check_outcome(fit("t.csv", kGivenNetwork), 0, {"\"y_f\" alone gives \"y\""});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
