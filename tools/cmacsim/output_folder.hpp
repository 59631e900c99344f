// Writes a command's files so that a failure, a kill or a full disk leaves the earlier ones whole.
#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace cmacsim {

// Files are staged in a hidden folder, which is removed unless they are committed.
// Every member throws InputError if it cannot write.
class OutputFolder {
 public:
  explicit OutputFolder(const std::filesystem::path& folder);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  // Where to write `name` now, for it to be in the folder after commit().
  std::filesystem::path staged(const std::string& name) const { return staging_ / name; }
  std::filesystem::path committed(const std::string& name) const { return folder_ / name; }
  // Whether `file` is the folder's `name`, by whatever path.
  bool holds(const std::string& name, const std::filesystem::path& file) const;
  // A staged file, which stays open until close() or commit().
  std::ostream& open(const std::string& name);
  // Throws if a write to an open file has failed.
  void check(const std::string& name) const;
  void close(const std::string& name);

  // Moves the staged files in, results.json last. Each of `stale` that is left from an earlier run
  // and has not been replaced gets ".old" after its name.
  void commit(const std::vector<std::string>& stale = {});

 private:
  [[noreturn]] void fail(const std::string& name, int error) const;

  std::filesystem::path folder_;
  std::filesystem::path staging_;
  bool made_folder_ = false;
  std::map<std::string, std::ofstream> files_;
};

// Throws InputError if writing `names` to `folder` would replace one of the user's `inputs`.
void refuse_to_replace(const std::vector<std::filesystem::path>& inputs,
                       const std::filesystem::path& folder, const std::vector<std::string>& names);

}  // namespace cmacsim
