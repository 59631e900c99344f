// Runs outside programs.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "support/cleanup.hpp"

namespace cmacsim {

struct ToolResult {
  int status;
  std::string output;  // standard output and error together
};

// A program under way, which is killed unless it is finished. No shell is involved.
class RunningTool {
 public:
  // Throws ToolError if the program is not on the PATH.
  explicit RunningTool(const std::vector<std::string>& command,
                       const std::filesystem::path& directory = ".");
  ~RunningTool();

  // Ends its standard input, which is empty, and waits for it.
  ToolResult finish();

 private:
  struct Process;
  std::unique_ptr<Process> process_;
};

inline ToolResult run_tool(const std::vector<std::string>& command,
                           const std::filesystem::path& directory = ".") {
  return RunningTool(command, directory).finish();
}

// A fresh folder that goes away with this object.
class ScratchFolder : public Temporary {
 public:
  ScratchFolder() : ScratchFolder(SignalsHeld()) {}

 private:
  explicit ScratchFolder(const SignalsHeld& until_it_is_registered);
};

}  // namespace cmacsim
