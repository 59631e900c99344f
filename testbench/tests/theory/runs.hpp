// A workspace for runs that are described by their settings.
#pragma once

#include "fixtures/workspace.hpp"
#include "table/table.hpp"

namespace cmacsim::tests {

struct Runs : Workspace {
  ToolResult run(const std::string& file, const std::string& backend,
                 const Words& settings = {}) const {
    Words arguments = {"run", file, "--no-report", "--backend", backend};
    for (const std::string& setting : settings) arguments = arguments + Words{"--set", setting};
    return cmacsim(arguments);
  }

  std::vector<table::Column> output(const std::string& name) const {
    return table::read_table(path("cmacsim-out/" + name)).columns;
  }
};

}  // namespace cmacsim::tests
