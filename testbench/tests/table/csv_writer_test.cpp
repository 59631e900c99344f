#include "table/csv_writer.hpp"

#include <sstream>

#include "table_fixture.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(writing, TableFixture)

BOOST_AUTO_TEST_CASE(formulas_stay_text_and_negative_numbers_stay_numbers) {
  std::ostringstream out;
  table::CsvWriter writer(out);
  writer.text("=1+1").text(" @A1").text("-x").text("+1,2").text("a-b").text("").number(-2);
  writer.end_row();
  BOOST_TEST(out.str() == "'=1+1,' @A1,'-x,\"'+1,2\",a-b,,-2\n");
}

BOOST_AUTO_TEST_CASE(what_is_written_reads_back) {
  std::ostringstream out;
  table::CsvWriter writer(out);
  writer.text("say \"hi\", twice").text("温度;K").end_row();
  writer.number(0.1 + 0.2).number(-1e-30 / 3).end_row();
  const auto table = read(out.str());
  BOOST_TEST(table.columns.at(0).name == "say \"hi\", twice");
  BOOST_TEST(table.columns.at(1).name == "温度;K");
  BOOST_TEST(table.columns[0].values == Numbers({0.1 + 0.2}));
  BOOST_TEST(table.columns[1].values == Numbers({-1e-30 / 3}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
