// Where the program finds its own files. An installed tree can be moved.
#pragma once

#include <filesystem>

namespace cmacsim {

inline std::filesystem::path install_prefix() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
}

// Holds rtl/, firmware/, scenarios/ and the rest. In a build folder, rtl is a link into the
// sources.
inline std::filesystem::path resource_dir() {
  return weakly_canonical(install_prefix() / "share/cmacsim/rtl").parent_path();
}

}  // namespace cmacsim
