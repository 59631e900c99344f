// Runs outside programs, and keeps what they make.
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

// The place under XDG_CACHE_HOME for what is made from `ingredients`. A damaged file there is
// removed, so one that exists can be used.
std::filesystem::path cache_entry(const std::string& kind, const std::string& ingredients);

// For a file in an entry that is a folder: whether it is as store_in_cache() left it.
bool is_whole_in_cache(const std::filesystem::path& file);

// Copies a file into the cache in one step, so that runs side by side never see half of it.
void store_in_cache(const std::filesystem::path& file, const std::filesystem::path& entry);

}  // namespace cmacsim
