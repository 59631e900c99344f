// The syntax of a Liberty file: groups within groups, and their attributes.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace cmacsim::cells {

struct Group {
  std::string kind;
  std::vector<std::string> names;
  size_t line = 0;
  std::map<std::string, std::vector<std::string>> attributes;  // without their quotes
  std::vector<Group> groups;

  // Its first value, or nothing.
  std::string text(const std::string& attribute) const;
  std::vector<const Group*> all(const std::string& of_kind) const;
};

// The file's `library` group. Throws InputError.
Group read_liberty(const std::filesystem::path& file);

}  // namespace cmacsim::cells
