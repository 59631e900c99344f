// The counts that different versions of Verilator write.
#include <fmt/format.h>

#include "fixtures/workspace.hpp"
#include "testbench/verification/code_coverage.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_CASE(a_bit_toggles_if_one_instance_of_it_rises_and_falls, Workspace) {
  const auto record = [](const char* name, const char* instance, int count) {
    return fmt::format("C '\1f\2a.sv\1l\2{}\1n\2{}\1page\2v_toggle/a\1o\2{}\1h\2{}' {}\n", 3, 9,
                       name, instance, count);
  };
  write("counts", record("q[0]", "x", 2) + record("q[1]", "x", 1) + record("q[2]:0->1", "x", 1) +
                      record("q[2]:1->0", "x", 1) + record("q[3]:0->1", "x", 1) +
                      record("q[3]:1->0", "x", 0) + record("q[3]:0->1", "y", 1));
  write("counts.start", record("q[1]", "x", 2));
  testbench::CodeCoverage coverage;
  read_coverage(path("counts"), coverage);
  std::string found;
  for (const auto& [point, reached] : coverage) found += point.name + (reached ? "+" : "-");
  BOOST_TEST(found == "q[0]+q[1]-q[2]+q[3]-");
}

BOOST_FIXTURE_TEST_CASE(power_up_reaches_blocks_but_no_branch, Workspace) {
  const auto records = [](int count) {
    std::string text;
    for (const char* kind : {"block", "if"}) {
      text += fmt::format("C '\1f\2a.sv\1l\2{}\1n\2{}\1page\2v_line/a\1o\2{}\1h\2x' {}\n", 3, 9,
                          kind, count);
    }
    return text;
  };
  write("counts", records(0));
  write("counts.start", records(1));
  testbench::CodeCoverage coverage;
  read_coverage(path("counts"), coverage);
  BOOST_TEST(coverage.size() == 2);
  for (const auto& [point, reached] : coverage) BOOST_TEST(reached == (point.name == "block"));
}

}  // namespace cmacsim::tests
