#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "table_fixture.hpp"

namespace cmacsim::tests {
namespace {

struct SavedForm {
  const char* name;
  bool has_names;
  std::string bytes;
};

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

std::vector<SavedForm> saved_forms() {
  const std::string rows = "1.5,-2,1234.5\n0.25,7,2000\n";
  const std::string plain = "x,y,z\n" + rows;
  return {
      {"plain", true, plain},
      {"no header", false, rows},
      {"byte-order mark", true, "\xef\xbb\xbf" + plain},
      {"byte-order mark, no header", false, "\xef\xbb\xbf" + rows},
      {"UTF-16", true, as_utf16(plain)},
      {"CRLF", true, "x,y,z\r\n1.5,-2,1234.5\r\n0.25,7,2000\r\n"},
      {"CR, no last line end", true, "x,y,z\r1.5,-2,1234.5\r0.25,7,2000"},
      {"decimal commas", true, "x;y;z\n1,5;-2;1234,5\n0,25;7;2000\n"},
      {"decimal commas, tabs", false, "1,5\t-2\t1234,5\n0,25\t7\t2000\n"},
      {"decimal commas, spaces", false, "1,5 -2 1234,5\n0,25 7 2000\n"},
      {"decimal commas, quoted", true, "x,y,z\n\"1,5\",-2,\"1234,5\"\n\"0,25\",7,2000\n"},
      {"thousands commas", true, "x,y,z\n1.5,-2,\"1,234.5\"\n0.25,7,\"2,000\"\n"},
      {"thousands points", true, "x;y;z\n1,5;-2;1.234,5\n0,25;7;2.000\n"},
      {"typographic", true, "x;y;z\n1,5;\u22122;1\u00a0234,5\n0,25;+7;2\u202f000\n"},
      {"exponents", false, "15e-1 -2.0D+00 1.2345E+03\n.25 7. 2e3\n"},
      {"aligned spaces", true, "    x   y       z\n 1.50  -2  1234.5\n 0.25   7  2000.0\n"},
      {"aligned tabs", true, "x\t\ty\tz\n1.5\t\t-2\t1234.5\n0.25\t7\t2000\n"},
      {"space and tab", false, "1.5 \t-2 \t1234.5 \n0.25 \t7 \t2000 \n\n"},
      {"space after commas", true, "\"x\", \"y\", \"z\"\n1.5, -2, 1234.5\n0.25, 7, 2000\n"},
      {"tab after commas", true, "x, y, z\n1.5,\t-2,\t1234.5\n0.25,\t7,\t2000\n"},
      {"bars", true, "x|y|z\n---|---|---\n1.5|-2|1234.5\n0.25|7|2000\n"},
      {"trailing separators", true, "x,y,z,\n1.5,-2,1234.5,\n0.25,7,2000,\n,,,\n"},
      {"blank rows", true, "\nx,y,z\n\n1.5,-2,1234.5\n  \n0.25,7,2000\n\n"},
      {"titles", true, "Rig 4 report,,\nRate,100\n,,\n" + plain},
      {"title, spaces", true, "Bench test of rig four\nx y z\n1.5 -2 1234.5\n0.25 7 2000\n"},
      {"title, no header", false, "Rig four\n" + rows},
      {"Excel's hint", true, "sep=,\n" + plain},
      {"units row", true, "x,y,z\nm,kg,m/s\n" + rows},
      {"units in words", true, "x,y,z\nWatt,Volt,Volt\n" + rows},
      {"unknown units", true, "x,y,z\nlux,counts,counts\n" + rows},
      {"groups above names", true, "Motor,Motor,Pump\n" + plain},
      {"names with no cells", true, "x,y,z,Start,Comment\n" + rows},
      {"group names", true, "In,,Out\n" + plain},
      {"comments", true, "# By: \"me\nx,y,z\n1.5,-2,1234.5\n# 9,9,9\n#stop\n0.25,7,2000\n"},
      {"NumPy header", true, "# x y z\n1.5 -2 1234.5\n0.25 7 2000\n"},
      {"pandas header", false, "0,1,2\n1.5,-2,1234.5\n0.25,7,2000.0\n"},
      {"pandas index", true, ",x,y,z\n0,1.5,-2,1234.5\n1,0.25,7,2000\n"},
      {"R row labels", true, "\"x\" \"y\" \"z\"\n\"1\" 1.5 -2 1234.5\n\"2\" 0.25 7 2000\n"},
      {"text columns", true,
       "when,x,y,z,note\n1 Jan 2024,1.5,-2,1234.5,\"a, b\nc\"\n2 Jan 2024,0.25,7,2000,5\" pipe\n"},
      {"remark left off", true, "x,y,z,note\n1.5,-2,1234.5\n0.25,7,2000,redone\n"},
      {"totals", true, "site,x,y,z\nA,1.5,-2,1234.5\nB,0.25,7,2000\nTotal,1.75,5,3234.5\n"},
  };
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(reading, TableFixture)

BOOST_AUTO_TEST_CASE(every_saved_form_gives_the_same_samples) {
  for (const SavedForm& form : saved_forms()) {
    BOOST_TEST_CONTEXT(form.name) {
      const auto table = read(form.bytes);
      const auto chosen = table::choose_columns(table, {}, {});
      BOOST_TEST_REQUIRE(chosen.inputs.size() == 2U);
      const auto& x = table.columns[chosen.inputs[0]];
      const auto& y = table.columns[chosen.inputs[1]];
      const auto& z = table.columns[chosen.targets.at(0)];
      BOOST_TEST(x.values == Numbers({1.5, 0.25}));
      BOOST_TEST(y.values == Numbers({-2, 7}));
      BOOST_TEST(z.values == Numbers({1234.5, 2000}));
      BOOST_TEST(table.has_header == form.has_names);
      BOOST_TEST(x.name + y.name + z.name == (form.has_names ? "xyz" : "column 1column 2column 3"));
    }
  }
}

BOOST_AUTO_TEST_CASE(rows_know_their_lines) {
  const auto table = read("Title\r\nx,y,note\r\n1,2,\"a\r\nb\"\r\n\r\n3,4,c\r5,6,d\n");
  BOOST_TEST(table.lines == std::vector<std::uint32_t>({3, 6, 7}));
  check_says(table.notes.at(0), "Skipped line 1");
}

BOOST_AUTO_TEST_CASE(a_row_of_small_whole_numbers_is_data) {
  BOOST_TEST(read("0,1,2\n1,1,3\n2,0,2.5\n").rows() == 3U);
  const auto cosine = read("0,1\n0.1,0.995\n0.2,0.98\n");
  BOOST_TEST(cosine.rows() == 3U);
  check_says(cosine.notes.at(0), "Read line 1 as data");
}

BOOST_AUTO_TEST_CASE(aligned_names_may_hold_single_spaces) {
  const auto table = read("  Flow rate  Inlet (K)   Power\n  1.5  290  3\n");
  BOOST_TEST(table.columns.at(0).name == "Flow rate");
  BOOST_TEST(table.columns.at(1).name == "Inlet (K)");
  BOOST_TEST(table.columns.at(2).name == "Power");
}

BOOST_AUTO_TEST_CASE(names_are_valid_utf8_on_one_line) {
  const auto table = read(
      "T \xb0"
      "C,\"流量\nΩ\"\n1,2\n");
  BOOST_TEST(table.columns[0].name == "T \ufffdC");
  BOOST_TEST(table.columns[1].name == "流量 Ω");
}

BOOST_AUTO_TEST_CASE(three_digits_after_a_mark_are_settled_by_the_rest_of_the_file) {
  BOOST_TEST(read("1.234\t5\n2.345\t6\n").columns[0].values[0] == 1.234);
  BOOST_TEST(read("1,234;5\n2,345;6\n").columns[0].values[0] == 1.234);
  BOOST_TEST(read("1,234\t5\n2,345\t6,5\n").columns[0].values[0] == 1.234);
  const auto thousands = read("1,234\t5\n999\t6.5\n");
  BOOST_TEST(thousands.columns[0].values == Numbers({1234, 999}));
  check_says(thousands.notes.at(0), "as thousands");
  check_says(refusal_of("1,234\t5\n2,345\t6\n"),
             ":1: \"1,234\" in column 1 may have a decimal mark or a thousands separator");
}

BOOST_AUTO_TEST_CASE(bad_tables_are_refused_with_place_and_cause) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "the file is empty"},
      {"x,y\n", "no rows of plain numbers"},
      {"1\n2\n5\n", "no column of numbers is left"},
      {std::string("PK\3\4\24\0\6\0", 8), "not a text table"},
      {"x,y,z\n1,2,3\n4,5\n6,7,8\n", ":3: the row that starts \"4\" has 2 cells"},
      {"1,2,3\n4,5,6,7\n6,7,8\n", ":2: the row that starts \"4\" has 4 cells"},
      {"1,2\n4,5,6\n6,7,8\n", ":1: the row that starts \"1\" has 2 cells"},
      {"1 2 3\n4 5 6\n7 8", ":3: the row that starts \"7\" has 2 cells"},
      {"x,y\n7,2,3\n3,4,5\n", ":1: the header has 2 names, but the rows have 3"},
      {"x,y,z\n1,2\n3,4\n5,6,7\n7,8,9\n2,1\n", ":2: the cell in column 3 (\"z\") is empty"},
      {"at,x,y\nA,1,2\nB,3,1\nC,lost,lost\nD,2,5\n,4,4\nE,1,1\nF,3,3\n", ":4: \"lost\""},
      {"at,x,y\n9:00,1,2\n9:01,lost,lost\n9:02,2,5\n9:03,4,4\n", ":3: \"lost\""},
      {"x,y\n1,5,2,5\n3,5,4,5\n", "decimal commas"},
      {"x,y,note\n1,2,a\n3,4,\"b\n5,6,c\n", ":3: a quote is never closed"},
      {"x,y\n1,2\n3,NaN\n5,6\n", ":3: \"NaN\" in column 2 (\"y\") is not a finite number"},
      {"x,y\n1,2\n3,1e999\n5,6\n", ":3: \"1e999\" in column 2 (\"y\") is not a finite number"},
      {"x,y\n1,2\n#N/A,4\n5,6\n", ":3: \"#N/A\" in column 1 (\"x\") marks a missing value"},
      {"1\t2\t3\n4\t\t6\n7\t8\t9\n", ":2: the cell in column 2 is empty"},
      {"1O,2,3\n4,5,6\n7,8,9\n", ":1: \"1O\" in column 1 is not a number"},
      {"x,y,z\n1,2,3 kg\n4,5,6 kg\n", ":2: \"3 kg\" in column 3"},
      {"x;y;z\n1 234,5;2;3\n2 000;5;6\n", ":2: \"1 234,5\" in column 1"},
      {"x,y\nNA,NA\n1,2\n3,5\n", ":2: \"NA\" in column 2"},
      {"x,y,z\nlost,lost,3\n1,2,4\n3,5,1\n", ":2: \"lost\" in column 1"},
      {"x,y\n1,2\n3,1e200\n", "beyond the limit of 1e+100"},
      {"x,y\n1e-200,2\n3e-200,1\n", "varies by less than 1e-100"},
  };
  for (const auto& [bytes, message] : cases) check_says(refusal_of(bytes), message);
}

BOOST_AUTO_TEST_CASE(a_name_with_no_cells_is_left_out_with_a_note) {
  check_says(choose("x,y,z\n1,2\n3,4\n").notes.back(), "Left out column 3 (\"z\"): it is empty");
}

BOOST_AUTO_TEST_CASE(names_that_repeat_or_look_like_units_are_not_given_up_for_a_title) {
  BOOST_TEST(read("Rig,four\nV,A,W\n7,2,3\n").columns[0].name == "V");
  BOOST_TEST(read("Rate,1000\nSeconds,Volts\n7,2\n").columns[1].name == "Volts");
  BOOST_TEST(read("Date,2024-03-09,Ann\na,a,b\n1,2,3\n").columns[0].name == "a");
}

BOOST_AUTO_TEST_CASE(binary_files_are_refused_with_the_way_to_a_table) {
  std::mt19937 random(3);
  std::string packed(600, 0);
  std::generate(packed.begin(), packed.end(), [&] { return static_cast<char>(random()); });
  const std::string matlab = fmt::format("{:116}", "MATLAB 5.0 MAT-file, Platform: GLNXA64, 1,2");
  const std::array<std::string, 3> cases[] = {
      {"rig.mat", matlab + packed, "writematrix"},
      {"rig.csv.gz", "\x1f\x8b\x08\x08time\x02\x03rig.csv" + packed, "Unpack it, and"},
      {"RIG.XLSX", std::string("PK\3\4\24\0\6\0", 8) + packed, "save the sheet as CSV"},
      {"rig.csv", "1,2\n3,4\n5,6\n7,8\n" + packed, "the program that wrote it"},
  };
  for (const auto& [name, bytes, remedy] : cases) {
    const auto file = write(name, bytes);
    const std::string message = refusal([&] { table::read_table(file); });
    check_says(message, name + ": this is not a text table. ");
    check_says(message, remedy);
  }
  check_says(refusal_of("x,y\n1,2\n3,a\x1b\x01\u009b[m\n5,6\n"), ":3: \"a   [m\" in column 2");
}

BOOST_AUTO_TEST_CASE(unreadable_paths_are_refused) {
  check_says(refusal([&] { table::read_table(path("absent.csv")); }), "absent.csv: cannot read");
  check_says(refusal([&] { table::read_table(path("")); }), "cannot read");
}

BOOST_AUTO_TEST_CASE(limits_are_enforced) {
  const auto row = [](std::size_t cells) {
    return fmt::format("{}\n", fmt::join(std::vector<int>(cells, 7), ","));
  };
  BOOST_TEST(read(row(table::kMaxColumns)).columns.size() == table::kMaxColumns);
  check_says(refusal_of(row(table::kMaxColumns + 1)), "limit of 4096 columns");
  check_says(refusal_of("1,2\n3,4\n\"" + std::string(1 << 20, 'a')),
             ":3: the row is over the limit");
  const auto large = write("large.csv", "1,2\n");
  std::filesystem::resize_file(large, table::kMaxFileBytes + 1);
  check_says(refusal([&] { table::read_table(large); }), "limit of 2 GiB");
}

// Long enough that numbers, characters and line ends straddle the pieces in which files are read.
BOOST_AUTO_TEST_CASE(random_numbers_read_back_exactly_in_every_dialect) {
  constexpr std::size_t kRows = 50'000;
  std::mt19937_64 random(1);
  for (const auto& [separator, mark] :
       {std::pair{",", '.'}, {";", ','}, {"\t", ','}, {"  ", '.'}}) {
    Numbers written;
    std::string bytes;
    for (std::size_t row = 0; row < kRows; ++row) {
      const double unit = std::uniform_real_distribution<double>(-1, 1)(random);
      written.push_back(std::ldexp(unit, static_cast<int>(random() % 200) - 100));
      std::string line = fmt::format("温度温度{0}{1}{0}{2}\r\n", separator, row, written.back());
      std::replace(line.begin(), line.end(), '.', mark);
      bytes += line;
    }
    const auto table = read(bytes);
    BOOST_TEST(table.columns.at(2).values == written);
    BOOST_TEST(table.lines.back() == kRows);
  }
}

BOOST_AUTO_TEST_CASE(damaged_files_are_refused_or_give_whole_finite_columns) {
  const std::string damage = "\",;\t \n\r#-e.09a";
  std::mt19937 random(2);
  std::size_t accepted = 0;
  for (const SavedForm& form : saved_forms()) {
    std::string bytes = form.bytes;
    for (int round = 0; round < 20; ++round) {
      bytes[random() % bytes.size()] = damage[random() % damage.size()];
      refusal([&] {
        const auto table = read(bytes);
        const auto chosen = table::choose_columns(table, {}, {});
        for (const std::size_t index : {chosen.inputs.at(0), chosen.targets.at(0)}) {
          const Numbers& values = table.columns.at(index).values;
          BOOST_TEST(values.size() == table.rows());
          BOOST_TEST(std::isfinite(values.at(0)));
        }
        ++accepted;
      });
    }
  }
  BOOST_TEST(accepted > 0U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
