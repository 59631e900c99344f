// A workspace that holds a small table, and a scenario that trains on it.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "fixtures/workspace.hpp"
#include "table/table.hpp"

namespace cmacsim::tests {

struct Surface : Workspace {
  static constexpr int kRows = 400;

  // z has fine detail along x and next to none along y. `spoil` is added to z in the test rows.
  static std::string table_text(double spoil = 0) {
    std::string text = "x,y,z\n";
    for (int row = 1; row <= kRows; ++row) {
      const double x = std::fmod(row * 0.7548776662, 1);
      const double y = std::fmod(row * 0.5698402910, 1);
      const double z = 100 + std::sin(20 * x) + 0.2 * y + (row % 5 == 0 ? spoil : 0);
      text += fmt::format("{},{},{}\n", x, y, z);
    }
    return text;
  }

  Surface() {
    write("surface.csv", table_text());
    write("surface.toml",
          "[data]\ntrain = \"surface.csv\"\n"
          "[network]\noverlays = 8\nlevels = [128, 8]\nrange = [0, 1]\nweights = 4096\n"
          "[training]\nepochs = 10\n");
  }

  // Runs `file` with no report, on the core unless `options` say otherwise.
  ToolResult run(const Words& settings = {}, const Words& options = {},
                 const std::string& file = "surface.toml") const {
    Words arguments = {"run", file, "--no-report", "--backend", "core"};
    for (const std::string& setting : settings) arguments = arguments + Words{"--set", setting};
    return cmacsim(arguments + options);
  }

  // A column of a CSV file, counted back from the last.
  std::vector<double> column(const std::string& name, size_t from_last = 0) const {
    return table::read_table(path(name)).columns.rbegin()[from_last].values;
  }
};

}  // namespace cmacsim::tests
