// Runs outside programs, and keeps what they make.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cmacsim::testbench {

struct ToolResult {
  int status;
  std::string output;  // standard output and error together
};

// No shell is involved. Throws RtlError if the program is not on the PATH.
ToolResult run_tool(const std::vector<std::string>& command,
                    const std::filesystem::path& directory = ".");

// A fresh folder that goes away with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// The place under XDG_CACHE_HOME for what is made from `ingredients`.
std::filesystem::path cache_entry(const std::string& kind, const std::string& ingredients);

// Copies a file into the cache in one step, so that runs side by side never see half of it.
void store_in_cache(const std::filesystem::path& file, const std::filesystem::path& entry);

}  // namespace cmacsim::testbench
