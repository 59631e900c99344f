// Runs outside programs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/cleanup.hpp"

namespace cmacsim {

struct ToolResult {
  int status;
  std::string output;  // standard output and error together
};

// No shell is involved. Throws ToolError if the program is not on the PATH.
ToolResult run_tool(const std::vector<std::string>& command,
                    const std::filesystem::path& directory = ".");

// A fresh folder that goes away with this object.
class ScratchFolder : public Temporary {
 public:
  ScratchFolder() : ScratchFolder(SignalsHeld()) {}

 private:
  explicit ScratchFolder(const SignalsHeld& until_it_is_registered);
};

}  // namespace cmacsim
