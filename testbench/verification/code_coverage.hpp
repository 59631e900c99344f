// Verilator's line and toggle counts, merged over instances, runs and builds.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <tuple>

namespace cmacsim::testbench {

struct CodePoint {
  std::string file;
  int line;
  int column;
  bool is_toggle;
  std::string name;  // one bit of a signal, as in count_q[2], or a kind of block, as in else

  auto key() const { return std::tie(file, line, column, is_toggle, name); }
  bool operator<(const CodePoint& other) const { return key() < other.key(); }
};

// Whether each point was reached. A bit has to change twice in one run.
using CodeCoverage = std::map<CodePoint, bool>;

// Adds a file that Verilator wrote.
void read_coverage(const std::filesystem::path& file, CodeCoverage& coverage);

}  // namespace cmacsim::testbench
