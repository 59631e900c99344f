// A workspace with a scenario that is quick to train, compile and synthesise.
#pragma once

#include <map>

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

struct Tiny : Workspace {
  using Files = std::map<std::string, std::string>;

  static inline const std::string kRun = "cmacsim run tiny.toml --no-report --out out ";
  static inline const std::string kExplore =
      "cmacsim explore tiny.toml --backend tlm --no-report --out out "
      "--set 'explore.accelerator.lanes=[1,2]' ";

  Tiny() {
    write("tiny.toml",
          "[data]\ngenerator = 'robot-arm-stroke'\nrows = 200\n"
          "[network]\noverlays = 4\nlevels = 16\nweights = 256\n"
          "[accelerator]\nlanes = 1\nfrozen = true\nmultiplier = false\ncounters = false\n"
          "[training]\nrate = 0.25\nepochs = 4\n");
  }

  // Everything below `folder`. A folder has no content.
  Files files_in(const std::string& folder) const {
    Files files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path(folder))) {
      files[entry.path().lexically_relative(path(folder))] =
          entry.is_regular_file() ? read(entry.path()) : "";
    }
    return files;
  }
};

}  // namespace cmacsim::tests
