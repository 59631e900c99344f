#include <fmt/format.h>

#include <functional>

#include "table_fixture.hpp"

namespace cmacsim::tests {
namespace {

using CellOfRow = std::function<std::string(int)>;

// Twelve rows: the column under test, then an ordinary input and target.
std::string table_with(const std::string& name, const CellOfRow& cell) {
  std::string bytes = name + ",x,y\n";
  for (int row = 0; row < 12; ++row) {
    bytes += fmt::format("{},{}.5,{}.25\n", cell(row), row * 5 % 7, row * 3 % 5);
  }
  return bytes;
}

CellOfRow counting(long first, long step) {
  return [=](int row) { return std::to_string(first + step * row); };
}

std::string shuffled_count(int row) { return std::to_string(row * 5 % 12); }

}  // namespace

BOOST_FIXTURE_TEST_SUITE(choosing, TableFixture)

BOOST_AUTO_TEST_CASE(columns_are_chosen_by_name_or_number) {
  const std::string bytes = "Température,ΔP,flow_rate,t,T\n1,2,3,4,5\n3,1,9,2,8\n";
  const auto chosen = choose(bytes, {"TEMPE\u0301RATURE", "δp", "T"}, {"Flow Rate", "4"});
  BOOST_TEST(chosen.inputs == Indices({0, 1, 4}));
  BOOST_TEST(chosen.targets == Indices({2, 3}));
  BOOST_TEST(choose(bytes, {}, {"2"}).inputs == Indices({0, 2, 3, 4}));
  BOOST_TEST(choose(bytes, {"1"}).targets == Indices({4}));
}

BOOST_AUTO_TEST_CASE(bad_choices_are_refused) {
  const std::string bytes = "a,a,b,site\n1,2,3,north\n4,5,6,south\n";
  check_says(refusal_of(bytes, {"c"}),
             "no column \"c\". Use a number from 1 to 4, or one of \"a\"");
  check_says(refusal_of(bytes, {"0"}), "no column \"0\"");
  check_says(refusal_of(bytes, {"5"}), "no column \"5\"");
  check_says(refusal_of(bytes, {"a"}), "columns 1 and 2 are both named");
  check_says(refusal_of(bytes, {"b"}, {"3"}), "chosen twice");
  check_says(refusal_of(bytes, {"site"}), ":2: \"north\" in column 4 (\"site\") is not a number");
  check_says(refusal_of("1,2\n", {"x"}), "no header");
}

BOOST_AUTO_TEST_CASE(defaults_leave_out_what_is_no_measurement_and_say_so) {
  const std::pair<std::string, std::string> cases[] = {
      {table_with("k", counting(0, 1)), "row number"},
      {table_with("k", counting(501, 1)), "row number"},
      {table_with("k", shuffled_count), "row number"},
      {table_with("Sample_ID", counting(1000, 7)), "row number"},
      {table_with("Time (ms)", counting(0, 20)), "time stamp"},
      {table_with("k", counting(1'700'000'000'000, 250)), "time stamp"},
      {table_with("k", counting(3, 0)), "same value"},
      {table_with("k", [](int row) { return fmt::format("12:{:02}:00", row); }), "time stamp"},
      {table_with("Ts", [](int row) { return row == 0 ? "4" : ""; }), "empty"},
  };
  for (const auto& [bytes, reason] : cases) {
    BOOST_TEST_CONTEXT(bytes) {
      const auto chosen = choose(bytes);
      BOOST_TEST(chosen.inputs == Indices({1}));
      check_says(chosen.notes.at(0), "Left out column 1");
      check_says(chosen.notes.at(0), reason);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_duration_is_an_input) {
  const auto chosen = choose(table_with("time", [](int row) { return shuffled_count(row) + "0"; }));
  BOOST_TEST(chosen.inputs == Indices({0, 1}));
  BOOST_TEST(chosen.notes.empty());
}

BOOST_AUTO_TEST_CASE(a_time_stamp_that_the_rows_follow_is_found) {
  const auto written = [](const char* form, int first, int modulus = 100) -> CellOfRow {
    return [=](int row) {
      return fmt::format(fmt::runtime(form), (first + row) % modulus, (first + row) / modulus + 1);
    };
  };
  const std::string in_order[] = {
      table_with("Time (ms)", counting(0, 20)),
      table_with("timestamp", counting(900, -3)),
      table_with("k", counting(1'700'000'000, 1)),
      table_with("elapsed", [](int row) { return std::to_string(row / 3); }),
      table_with("k", written("2024-03-09T10:15:{:02}.250+01:00", 0)),
      table_with("k", written("1{0}/0{1}/2024", 5, 10)),
      table_with("k", written("{1}/1{0}/24 9:00", 5, 10)),
      table_with("k", written("1{0}.0{1}.2024 09:00:00", 5, 10)),
      table_with("k", written("{}-Mar-2024", 5)),
      table_with("k", written("Sat Mar 9 10:{:02}:00 UTC 2024", 5)),
      table_with("k", written("{}:30:00", 18, 24)),
      table_with("k",
                 [](int row) {
                   return fmt::format("3/9/2024 {}:00 {}", (row + 5) % 12 + 1,
                                      row < 6 ? "AM" : "PM");
                 }),
  };
  for (const std::string& bytes : in_order) {
    BOOST_TEST((choose(bytes).time_column == 0U), bytes);
    BOOST_TEST((choose(bytes, {"x"}, {"y"}).time_column == 0U), bytes);
  }
  const std::string others[] = {
      table_with("id", counting(0, 1)),
      table_with("speed", counting(0, 20)),
      table_with("speed", [](int row) { return std::to_string(row / 3); }),
      table_with("timestamp", shuffled_count),
      table_with("k", [](int row) { return "2024-03-1" + std::to_string(row * 7 % 10); }),
      table_with("k", [](int row) { return shuffled_count(row) + ":30"; }),
      table_with("k", written("2024-03-09", 0)),
      table_with("k", written("part 1-2-{}", 1)),
  };
  for (const std::string& bytes : others) BOOST_TEST(!choose(bytes).time_column, bytes);
}

BOOST_AUTO_TEST_CASE(a_time_that_a_grid_sweeps_is_an_input) {
  std::string bytes = "time,heat,hardness\n";
  for (int row = 0; row < 12; ++row) {
    bytes += fmt::format("{},{},{}.5\n", row / 3 * 10, row % 3 * 50, row * 5 % 7);
  }
  BOOST_TEST(choose(bytes).inputs == Indices({0, 1}));
  BOOST_TEST(!choose(bytes).time_column);
}

BOOST_AUTO_TEST_CASE(a_doubtful_column_is_used_only_with_a_note_or_by_request) {
  const auto rising = choose(table_with("k", counting(0, 20)));
  BOOST_TEST(rising.inputs == Indices({0, 1}));
  check_says(rising.notes.at(0), "rises in every row");

  const auto only_input = choose("id,y\n1,0.5\n2,0.1\n3,0.7\n");
  BOOST_TEST(only_input.inputs == Indices({0}));
  check_says(only_input.notes.at(0), "though it looks like a row number");

  const auto constant_target = choose("x,y\n1,5\n3,5\n");
  BOOST_TEST(constant_target.targets == Indices({1}));
  check_says(constant_target.notes.at(0), "same value");

  BOOST_TEST(choose(table_with("id", counting(0, 1)), {"id", "x"}).inputs == Indices({0, 1}));
}

BOOST_AUTO_TEST_CASE(the_default_target_is_not_a_row_number_at_the_end) {
  const auto chosen = choose("x,y,id\n0.5,3,1\n0.2,9,2\n");
  BOOST_TEST(chosen.targets == Indices({1}));
  check_says(chosen.notes.at(0), "The target is column 2 (\"y\")");
}

BOOST_AUTO_TEST_CASE(bad_cells_matter_only_in_chosen_columns) {
  BOOST_TEST(choose("x,w,y\n1,2,3\n4,NaN,6\n7,8,9\n", {"x"}).targets == Indices({2}));
}

BOOST_AUTO_TEST_CASE(a_test_table_is_matched_by_name_or_else_by_position) {
  const auto train = read("a,b,y\n1,2,3\n4,6,5\n");
  const auto chosen = table::choose_columns(train, {}, {});
  const auto match = [&](const char* bytes) { return match_columns(read(bytes), train, chosen); };
  BOOST_TEST(match("Y,extra,B,A\n1,2,3,4\n").inputs == Indices({3, 2}));
  BOOST_TEST(match("Y,extra,B,A\n1,2,3,4\n").targets == Indices({0}));
  BOOST_TEST(match("7,8,9\n").inputs == Indices({0, 1}));
  check_says(refusal([&] { match("a,c,y\n1,2,3\n"); }), "no column named \"b\"");
  check_says(refusal([&] { match("1,2,3,4\n"); }), "it has 4 columns");
  check_says(refusal([&] { match("a,b,y\n1,2,3\n1,,3\n"); }), ":3: the cell in column 2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
