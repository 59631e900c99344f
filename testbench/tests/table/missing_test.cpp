#include <fmt/format.h>

#include <cmath>

#include "table_fixture.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(missing_values, TableFixture)

BOOST_AUTO_TEST_CASE(markers_match_by_value_or_as_text_in_any_case) {
  const std::pair<std::string, std::string> cases[] = {
      {"-999", "x,y\n1.5,2\n-999.0,3\n4,5\n"},
      {"-999", "x,y\n1.5,2\n-999.000,3\n4,5\n"},
      {"-999", "x;y\n1,5;2\n-999,0;3\n4;5\n"},
      {"-9999", "x\ty\n1.5\t2\n-9,999\t3\n4\t5\n"},
      {"9.9e37", "x,y\n1.5,2\n+9.90E+37,3\n4,5\n"},
      {"1e300", "x,y\n1.5,2\n1.0E300,3\n4,5\n"},
      {"nan", "x,y\n1.5,2\nNaN,3\n4,5\n"},
      {" over ", "x,y\n1.5,2\n OVER,3\n4,5\n"},
      {"?", "x,y\n1.5,2\n?,3\n4,5\n"},
      {"", "x,y\n1.5,2\n,3\n4,5\n"},
  };
  for (const auto& [marker, bytes] : cases) {
    BOOST_TEST_CONTEXT(bytes) {
      auto table = read(bytes, {marker});
      BOOST_TEST(std::isnan(table.columns[0].values.at(1)));
      auto chosen = table::choose_columns(table, {}, {});
      drop_missing_rows(table, chosen);
      BOOST_TEST(table.columns[0].values == Numbers({1.5, 4}));
      BOOST_TEST(table.columns[1].values == Numbers({2, 5}));
      BOOST_TEST(table.lines == std::vector<std::uint32_t>({2, 4}));
      check_says(chosen.notes.back(),
                 "Skipped 1 of the 3 rows of data.csv for a missing value, on line 3.");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_first_row_of_markers_is_not_the_header) {
  const auto table = read("x,y\nOVER,OVER\n1,2\n3,5\n", {"OVER"});
  BOOST_TEST(table.columns[0].name == "x");
  BOOST_TEST(table.rows() == 3U);
}

BOOST_AUTO_TEST_CASE(markers_in_other_columns_skip_nothing) {
  auto table = read("x,w,y\n1,?,3\n4,5,6\n7,8,2\n", {"?"});
  auto chosen = table::choose_columns(table, {"x"}, {"y"});
  drop_missing_rows(table, chosen);
  BOOST_TEST(table.rows() == 3U);
  BOOST_TEST(chosen.notes.empty());
}

BOOST_AUTO_TEST_CASE(columns_are_judged_without_their_markers) {
  std::string bytes = "k,time,fixed,once,dead,x,y\n";
  for (int row = 0; row < 12; ++row) {
    const auto or_marker = [row](int value) { return row == 4 ? -999 : value; };
    bytes += fmt::format("{},{},{},{},-999,{}.5,{}.25\n", or_marker(row), or_marker(20 * row),
                         or_marker(7), row == 0 ? "4" : "", row * 5 % 7, row * 3 % 5);
  }
  auto table = read(bytes, {"-999", ""});
  auto chosen = table::choose_columns(table, {}, {});
  drop_missing_rows(table, chosen);
  BOOST_TEST(chosen.inputs == Indices({5}));
  BOOST_TEST((chosen.time_column == 1U));
  BOOST_TEST(table.rows() == 12U);
}

BOOST_AUTO_TEST_CASE(a_refusal_offers_every_marker_that_the_table_needs) {
  const std::string bytes = "site,x,y\nA,1,2\nB,?,3\nC,4,\nD,5,n/a\nE,?,7\nF,6,1\n";
  check_says(refusal_of(bytes), R"(Add --set 'data.missing=["?", "", "n/a"]' to skip such rows)");
  check_says(refusal([&] {
               table::choose_columns(read(bytes, {"-9", "?"}), {}, {});
             }),
             R"('data.missing=["-9", "?", "", "n/a"]')");
}

BOOST_AUTO_TEST_CASE(markers_are_not_offered_for_cells_that_are_not_missing) {
  for (const std::string& message :
       {refusal_of("site,y\nA,1\nB,2\n", {"site"}), refusal_of("x,y\n1,2\n3,4 kg\n5,6\n"),
        refusal_of("1,234\t5\n2,345\t6\n")}) {
    check_says(message, ". Write a plain number there");
  }
}

BOOST_AUTO_TEST_CASE(a_table_with_no_whole_row_is_refused) {
  auto table = read("x,y\n1,-999\n2,-999\n-999,3\n-999,5\n", {"-999"});
  auto chosen = table::choose_columns(table, {}, {});
  check_says(refusal([&] { drop_missing_rows(table, chosen); }), "every row has a missing value");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
