// What includes what in a tree of sources.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cmacsim::tests {

// Each finding is a line for the developer, with paths from the root.
class IncludeMap {
 public:
  static constexpr size_t kMostFiles = 32;

  IncludeMap(const std::filesystem::path& root, const std::vector<std::string>& folders);

  // A module is a header with the sources that implement it.
  std::string module_circles() const;
  std::string folder_circles() const;
  std::string crowded_folders() const;
  // Through "..", an include would reach what its target does not link.
  std::string includes_of_parents() const;

  const std::set<std::string>& included_by(const std::string& file) const {
    return includes_.at(file);
  }
  std::string module_of(const std::string& file) const;

 private:
  std::string resolve(const std::string& includer, const std::string& name) const;
  template <class Owner>
  std::string circles(Owner owner_of) const;

  std::map<std::string, std::string> texts_;  // of the C and C++ files
  std::map<std::string, std::set<std::string>> includes_;
  std::map<std::string, size_t> folder_sizes_;
};

}  // namespace cmacsim::tests
