// Fits and sweeps that must not pass.
#include "honesty/tables.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(verdicts, Tables)

BOOST_AUTO_TEST_CASE(resuming_on_rows_out_of_reach_is_refused) {
  const Samples rows = scattered(300, 0);
  save("t.csv", rows);
  check_outcome(fit("t.csv", kGivenNetwork), 0);
  const std::string weights = read("cmacsim-out/weights.cmac");
  for (const size_t column : {0, 2}) {
    Samples shifted = rows;
    for (auto& row : shifted) row[column] += 100;
    save("shifted.csv", shifted);
    check_outcome(fit("shifted.csv", {"training.resume=cmacsim-out/weights.cmac"}), 2,
                  {column == 0 ? "\"a\" is mostly outside" : "\"y\" is mostly outside"});
    BOOST_TEST(read("cmacsim-out/weights.cmac") == weights);
  }
}

BOOST_AUTO_TEST_CASE(a_fit_worse_than_the_mean_fails_unless_its_error_is_bounded) {
  Samples rows = scattered(500, 0);
  save("t.csv", rows);
  for (auto& row : rows) row.back() = 2 - row.back();
  save("opposite.csv", rows);
  const Words settings = kGivenNetwork + Words{"data.test=opposite.csv"};
  check_outcome(fit("t.csv", settings), 1, {"clearly worse than"});
  BOOST_TEST(!exists("cmacsim-out/weights.cmac"));
  check_outcome(fit("t.csv", settings + Words{"expect.rows.test.min=1"}), 1);
  check_outcome(fit("t.csv", settings + Words{"expect.accuracy.test_rmse.max=5"}), 0);
}

BOOST_AUTO_TEST_CASE(a_limit_outside_a_sweep_is_counted_as_not_checked) {
  write("s.toml", "data = { generator = 'hills', rows = 100 }\nlimits.rmse = 1e-9");
  check_outcome(fit("s.toml", kGivenNetwork), 0, {"1 bound not checked", "limits.rmse"});
}

BOOST_AUTO_TEST_CASE(a_sweep_fails_on_a_test_error_far_over_its_limit) {
  save("t.csv", scattered(500, 0));
  save("noisy.csv", scattered(200, 0.2));
  const Words sweep =
      with_settings({"explore", "t.csv", "--backend", "tlm", "--no-report"},
                    kGivenNetwork + Words{"explore.accelerator.lanes=[1, 2]", "limits.rmse=0.06"});
  check_outcome(cmacsim(sweep), 0);
  check_outcome(cmacsim(with_settings(sweep, {"data.test=noisy.csv"})), 1, {"over limits.rmse"});
}

BOOST_AUTO_TEST_CASE(a_limit_on_latency_holds_on_rows_that_the_sweep_did_not_time) {
  const Words sweep =
      with_settings({"explore", "s.toml", "--backend", "tlm", "--no-report"},
                    {"data.generator=robot-arm", "data.rows=60000", "network.layout=shared",
                     "network.overlays=32", "network.levels=256", "training.epochs=1",
                     "explore.accelerator.banks=[4, 8, 16]"});
  write("s.toml", "");
  check_outcome(cmacsim(sweep), 0);
  const double swept = figure("/explore/recommended/figures/latency_max_cycles");
  BOOST_TEST_REQUIRE(figure("/latency/recall/max") > swept);
  const auto limited =
      cmacsim(with_settings(sweep, {fmt::format("limits.latency_cycles={}", swept)}));
  BOOST_TEST(limited.output.find("passed over: on all rows") != std::string::npos, limited.output);
  BOOST_TEST((limited.status == 1 || figure("/latency/recall/max") <= swept));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
