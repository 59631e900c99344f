// A workspace that sweeps a small table, and reads points.csv.
#pragma once

#include <boost/tokenizer.hpp>
#include <map>
#include <sstream>

#include "cli/surface.hpp"

namespace cmacsim::tests {

using Row = std::map<std::string, std::string>;

struct Sweeps : Surface {
  // On the model and with no report, unless `options` say otherwise.
  static Words explore_words(const std::string& file, const Words& settings,
                             const Words& options = {}) {
    Words words = {"explore", file, "--no-report", "--backend", "tlm"};
    for (const std::string& setting : settings) words = words + Words{"--set", setting};
    return words + options;
  }

  ToolResult explore(const Words& settings, const Words& options = {},
                     const std::string& file = "surface.toml") const {
    return cmacsim(explore_words(file, settings, options));
  }

  std::vector<Row> points(const std::string& out = "cmacsim-out") const {
    using Separator = boost::escaped_list_separator<char>;
    std::istringstream lines(read(out + "/points.csv"));
    Words header;
    std::vector<Row> rows;
    for (std::string line; std::getline(lines, line);) {
      const boost::tokenizer<Separator> tokens(line, Separator("", ",", "\""));
      const Words cells(tokens.begin(), tokens.end());
      if (header.empty()) {
        header = cells;
        continue;
      }
      BOOST_TEST_REQUIRE(cells.size() == header.size());
      Row& row = rows.emplace_back();
      for (size_t i = 0; i < cells.size(); ++i) row[header[i]] = cells[i];
    }
    return rows;
  }
};

inline double number(const Row& row, const std::string& name) { return std::stod(row.at(name)); }

}  // namespace cmacsim::tests
