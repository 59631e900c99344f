#include <sys/wait.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <iterator>
#include <string>
#include <vector>

#include "fixtures/scratch_folder.hpp"

namespace cmacsim::tests {
namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

std::string text_of(const std::filesystem::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string edited_run(const Edits& edits) {
  std::string input = text_of(CMACSIM_SOURCE_DIR "/testbench/tests/report/run.json");
  for (const auto& [from, to] : edits) {
    BOOST_TEST_REQUIRE(has(input, from));
    boost::replace_all(input, from, to);
  }
  return input;
}

// The SVG source of each chart.
std::vector<std::string> charts_of(const std::string& page) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  const std::string start = "src=\"data:image/svg+xml;base64,";
  std::vector<std::string> charts;
  for (auto at = page.find(start); at != std::string::npos; at = page.find(start, at)) {
    at += start.size();
    charts.emplace_back(Decoder(&page[at]), Decoder(&page[page.find('"', at)]));
  }
  return charts;
}

struct ReportFixture : ScratchFolder {
  // Paths go through the environment, so that the shell takes none of them for code.
  int run(const std::string& input) const {
    setenv("PYTHON", CMACSIM_PYTHON, 1);
    setenv("REPORT", CMACSIM_SOURCE_DIR "/tools/report", 1);
    setenv("FOLDER", write("in.json", input).parent_path().c_str(), 1);
    const int status = std::system(R"(cd "$FOLDER" && "$PYTHON" "$REPORT" in.json out.html 2>log)");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string draw(const std::string& input) const {
    const int status = run(input);
    BOOST_TEST(text_of(path("log")) == "");
    BOOST_TEST_REQUIRE(status == 0);
    return text_of(path("out.html"));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(report, ReportFixture)

BOOST_AUTO_TEST_CASE(a_full_run_gives_one_page_with_the_verdict_first) {
  const std::string page = draw(edited_run({}));
  BOOST_TEST(page.find(">PASS<") < page.find("Test RMSE"));
  for (const char* part : {"every bit and every cycle of 12,000 operations", ">0.01234<",
                           "0.19 \u00b5s at 100 MHz, which you set", "3,072 usable",
                           "<td>overlays</td><td>6</td>", "none ended on different cycles"}) {
    BOOST_TEST(has(page, part), part);
  }
  BOOST_TEST(!has(page, "://"));
  const auto charts = charts_of(page);
  const std::vector<std::string> units = {"(data units)",  "(data units)", "(data units, log",
                                          "(clock cycles", "(count, log",  "(clock cycle)",
                                          "(clock cycles"};
  BOOST_TEST_REQUIRE(charts.size() == units.size());
  for (std::size_t i = 0; i < units.size(); ++i) BOOST_TEST(has(charts[i], units[i]), units[i]);
}

BOOST_AUTO_TEST_CASE(a_failure_gives_its_reasons) {
  const std::string page = draw(edited_run({
      {R"("verdict": "pass")", R"("verdict": "fail")"},
      {R"("cycle_mismatches": 0)", R"("cycle_mismatches": 1, "first_mismatch": "operation 11999")"},
      {R"("rtl": [50, 246050, 480000])", R"("rtl": [50, 246050, 480001])"},
      {R"("pass": true)", R"("pass": false)"},
  }));
  for (const char* part :
       {">FAIL<", "0 value mismatches and 1 cycle mismatch in", "operation 11999",
        "not met: accuracy.test_rmse", "1 ended on different cycles"}) {
    BOOST_TEST(has(page, part), part);
  }
  BOOST_TEST(!has(page, "PASS"));
}

BOOST_AUTO_TEST_CASE(markup_in_names_stays_text) {
  const std::string name = R"(<b>\"$\\bad{$&\u0001温)";
  const std::string page = draw(edited_run({{"torque", name}, {"robot arm", "<b>{{ 6 * 7 }}"}}));
  BOOST_TEST(has(page, "Fit: &lt;b&gt;&#34;$\\bad{$&amp;"));
  BOOST_TEST(has(page, "&lt;b&gt;{{ 6 * 7 }}"));
  BOOST_TEST(!has(page, "<b>\""));
  BOOST_TEST(!has(page, "<b>\\\""));
  const std::string chart = charts_of(page).at(0);
  BOOST_TEST(has(chart, "$\\bad{$&amp; 温"));
  BOOST_TEST(!has(chart, "<b>"));
}

BOOST_AUTO_TEST_CASE(the_page_claims_no_comparison_that_was_not_made) {
  const std::string alone = draw(R"({"results": {"verdict": "pass", "backend": "core"}})");
  BOOST_TEST(has(alone, "were not compared"));
  BOOST_TEST(!has(alone, "<section>"));
  const std::string retimed = draw(R"({"results": {"verdict": "pass", "cosim":
      {"operations": 5, "value_mismatches": 0, "cycle_mismatches": 0, "values_only": true}}})");
  BOOST_TEST(has(retimed, "Cycles were not checked"));
}

BOOST_AUTO_TEST_CASE(bad_input_leaves_the_earlier_page) {
  write("out.html", "earlier");
  BOOST_TEST(run(R"({"results": )") == 2);
  BOOST_TEST(has(text_of(path("log")), "in.json: not the data of a report"));
  BOOST_TEST(text_of(path("out.html")) == "earlier");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
