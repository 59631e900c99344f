// Writes a command's files so that a failure, a kill or a full disk leaves the earlier ones whole,
// and so that nothing of the user's is replaced or renamed.
#pragma once

#include <filesystem>
#include <forward_list>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/cleanup.hpp"

namespace cmacsim {

class OwnFiles;

// Files are staged in a hidden folder, which is removed unless they are committed.
// Every member throws InputError if it cannot write.
class OutputFolder {
 public:
  explicit OutputFolder(const std::filesystem::path& folder);

  // Refuses now, before the work, what commit(stale) would refuse with `names` staged.
  void reserve(const std::vector<std::string>& names,
               const std::vector<std::string>& stale = {}) const;
  // Whether the folder has a `name` that cmacsim did not write, or that has been edited.
  bool is_users(const std::string& name) const;
  // For a file of the user's that the command has read, and is asked to bring up to date.
  void allow_update(const std::string& name) { updated_.insert(name); }

  // Where to write `name` now, for it to be in the folder after commit().
  std::filesystem::path staged(const std::string& name) const { return staging_->path() / name; }
  std::filesystem::path committed(const std::string& name) const { return folder_ / name; }
  // Whether `file` is the folder's `name`, by whatever path.
  bool holds(const std::string& name, const std::filesystem::path& file) const;
  // A staged file, which stays open until close() or commit().
  std::ostream& open(const std::string& name);
  // Throws if a write to an open file has failed.
  void check(const std::string& name) const;
  void close(const std::string& name);

  // Moves the staged files in, results.json last. Each of `stale` that cmacsim wrote earlier and
  // does not replace gets ".old" after its name. Changes nothing if a user's file is in the way.
  void commit(const std::vector<std::string>& stale = {});

 private:
  [[noreturn]] void fail(const std::string& name, int error) const;
  void require_free(const OwnFiles& own, const std::string& name) const;
  std::vector<std::string> to_set_aside(const OwnFiles& own, const std::vector<std::string>& names,
                                        const std::vector<std::string>& stale) const;
  std::vector<std::string> finish_staging();

  std::filesystem::path folder_;
  std::forward_list<Temporary> made_folders_;  // the deepest first
  std::optional<Temporary> staging_;
  std::set<std::string> updated_;
  std::map<std::string, std::ofstream> files_;
};

// Throws the InputError for a file of the user's that is in the way.
[[noreturn]] void refuse_users_file(const std::filesystem::path& file);

// Throws InputError if writing `names` to `folder` would replace one of the user's `inputs`.
void refuse_to_replace(const std::vector<std::filesystem::path>& inputs,
                       const std::filesystem::path& folder, const std::vector<std::string>& names);

}  // namespace cmacsim
