// A build that the tools take seconds over.
#pragma once

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

struct TinyBuild : Workspace {
  TinyBuild() {
    write("tiny.toml",
          "[data]\ngenerator = 'sinc-2d'\nrows = 100\n"
          "[network]\noverlays = 4\nlevels = 8\nweights = 128\nhash = 'polynomial'\n"
          "[training]\nrate = 0.5\nepochs = 1\n"
          "[accelerator]\nlanes = 1\nweight_bits = 9\ncounters = false\ncommand_depth = 1\n"
          "frozen = true\nmultiplier = false\n");
  }

  ToolResult on_model(const char* command, const Words& settings, const Words& options = {}) const {
    return cmacsim(
        with_settings(Words{command, "tiny.toml", "--backend", "tlm"} + options, settings));
  }
};

}  // namespace cmacsim::tests
