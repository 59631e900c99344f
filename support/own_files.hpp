// Tells the files that cmacsim wrote in a folder from the user's, by a hidden list of checksums.
// A file that has been edited is the user's.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace cmacsim {

constexpr const char* kOwnFilesList = ".cmacsim-files";

class OwnFiles {
 public:
  explicit OwnFiles(const std::filesystem::path& folder);

  bool has(const std::string& name) const;
  // Whether there is something of this name that cmacsim did not write.
  bool is_users(const std::string& name) const;
  // Notes that `name` is about to get the bytes of `content`. Those that it has now stay listed.
  void replace(const std::string& name, const std::filesystem::path& content);
  // The text of the list.
  std::string text() const;

 private:
  void add(const std::string& name, const std::filesystem::path& content);
  void read_list(const std::filesystem::path& list);

  std::filesystem::path folder_;
  std::map<std::string, std::set<std::string>> checksums_;
};

// Empty if the file cannot be read.
std::string file_checksum(const std::filesystem::path& file);

}  // namespace cmacsim
