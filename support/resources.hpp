// Where the program finds its own files. An installed tree can be moved.
#pragma once

#include <filesystem>

namespace cmacsim {

// A library inside another program sets this.
inline std::filesystem::path& install_prefix() {
  static auto prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  return prefix;
}

// Holds rtl/, firmware/, scenarios/ and the rest. In a build folder, rtl is a link into the
// sources.
inline std::filesystem::path resource_dir() {
  return weakly_canonical(install_prefix() / "share/cmacsim/rtl").parent_path();
}

}  // namespace cmacsim
