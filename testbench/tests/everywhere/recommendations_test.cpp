// Whatever the default sweep recommends can be exported, and passes its testbench.
#include "honesty/tables.hpp"

namespace cmacsim::tests {

// CI takes 2 tables, or as many as the number after "--".
BOOST_FIXTURE_TEST_CASE(every_recommendation_exports_and_passes_its_testbench, Tables) {
  using Inputs = const std::vector<double>&;
  const std::vector<std::pair<size_t, double (*)(Inputs)>> functions = {
      {6,
       [](Inputs x) {
         return std::sin(3 * x[0]) * x[1] * (x[2] + 1) * (2 - x[3]) * (1 + x[4]) * (1 + x[5]);
       }},
      {1, [](Inputs x) { return std::sin(9 * x[0]); }},
      {4, [](Inputs x) { return std::sin(2 * x[0] * x[1] + x[2] * x[3]); }},
      {2, [](Inputs x) { return x[0] > x[1] ? 1.0 : 0.0; }},
      {8, [](Inputs x) {
         return x[0] + x[1] * x[1] - x[2] + x[3] * x[4] + std::abs(x[5] - 0.5) + x[6] - x[7];
       }}};
  const auto& suite = boost::unit_test::framework::master_test_suite();
  const size_t count = suite.argc > 1 ? std::stoul(suite.argv[1]) : 2;
  size_t composites = 0;
  for (size_t table = 0; table < count; ++table) {
    const auto& [inputs, function] = functions[table % functions.size()];
    // As they are, with a long tail, on a coarse grid, or with a second and noisy target.
    const size_t form = (table + table / functions.size()) % 4;
    Samples rows(150);
    for (auto& row : rows) {
      for (size_t i = 0; i < inputs; ++i)
        row.push_back(form == 2 ? std::round(40 * uniform()) / 40 : uniform());
      row.push_back(function(row));
      if (form == 3) row.push_back(row[0] + 0.05 * normal());
      if (form == 1) row[0] = std::pow(10, 4 * row[0]);
    }
    std::string header = "x0";
    for (size_t i = 1; i < inputs; ++i) header += fmt::format(",x{}", i);
    save("t.csv", rows, header + (form == 3 ? ",y,z" : ",y"));
    BOOST_TEST_CONTEXT("table " << table) {
      check_outcome(cmacsim(with_settings(
                        {"explore", "t.csv", "--backend", "tlm", "--no-report", "--out", "sweep"},
                        {"explore.budget=150", "limits.memory_kib=16",
                         form == 3 ? "data.targets=['y','z']" : "data.targets=y"})),
                    0);
      check_outcome(cmacsim({"export", "sweep", "--backend", "tlm", "--out", "design"}), 0);
      check_outcome(tool({"make", "-C", "design", "test"}), 0, {"PASS"});
      BOOST_TEST_MESSAGE(results("design").at("scenario").at("network").at("variant"));
      composites += results("design").contains("composite");
    }
  }
  BOOST_TEST(composites > 0);
}

}  // namespace cmacsim::tests
