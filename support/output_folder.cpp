#include "support/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "support/errors.hpp"
#include "support/file_descriptor.hpp"
#include "support/own_files.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingPrefix = ".cmacsim-staging-";

// Removes what killed runs left behind. Each such folder is named after its process.
void remove_abandoned_staging(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (!starts_with(name, kStagingPrefix)) continue;
    const pid_t owner = std::atoi(name.c_str() + kStagingPrefix.size());
    if (owner == getpid() || (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH)) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

// Some file systems report a full disk only here.
bool flush_to_disk(const fs::path& path) {
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file.valid() && fsync(file.get()) == 0;
}

// While this lives, no other run commits to the folder.
struct FolderLock : FileDescriptor {
  explicit FolderLock(const fs::path& folder)
      : FileDescriptor(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(get(), LOCK_EX);
  }
};

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder) : folder_(folder) {
  const SignalsHeld held;
  std::error_code error;
  fs::path so_far;
  for (const fs::path& part : folder_) {
    if (fs::create_directory(so_far /= part, error)) {
      made_folders_.emplace_front(so_far, Temporary::kIfEmpty);
    }
    if (error) fail("", error.value());
  }
  if (folder_.empty()) fail("", ENOENT);
  remove_abandoned_staging(folder_);
  staging_.emplace(folder_ / (std::string(kStagingPrefix) + std::to_string(getpid())));
  fs::create_directory(staging_->path(), error);
  if (error) fail("", error.value());
}

void OutputFolder::reserve(const std::vector<std::string>& names,
                           const std::vector<std::string>& stale) const {
  const FolderLock lock(folder_);
  const OwnFiles own(folder_);
  for (const std::string& name : names) require_free(own, name);
  for (const std::string& name : to_set_aside(own, names, stale)) require_free(own, name + ".old");
}

bool OutputFolder::is_users(const std::string& name) const {
  const FolderLock lock(folder_);
  return OwnFiles(folder_).is_users(name);
}

void OutputFolder::require_free(const OwnFiles& own, const std::string& name) const {
  if (updated_.count(name) != 0 || !own.is_users(name)) return;
  const bool stays_the_same = fs::exists(staged(name)) && !fs::is_symlink(committed(name)) &&
                              file_checksum(staged(name)) == file_checksum(committed(name));
  if (!stays_the_same) refuse_users_file(committed(name));
}

std::vector<std::string> OutputFolder::to_set_aside(const OwnFiles& own,
                                                    const std::vector<std::string>& names,
                                                    const std::vector<std::string>& stale) const {
  std::vector<std::string> left;
  std::copy_if(stale.begin(), stale.end(), std::back_inserter(left), [&](const std::string& name) {
    return std::find(names.begin(), names.end(), name) == names.end() && own.has(name);
  });
  return left;
}

void OutputFolder::fail(const std::string& name, int error) const {
  const bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;
  const bool is_file = error == ENOTDIR || error == EEXIST;
  throw InputError((name.empty() ? folder_ : folder_ / name).string(),
                   std::string("cannot write: ") + std::strerror(error),
                   is_full   ? "Free some space, or choose another folder with --out"
                   : is_file ? "Give --out a folder, not a file"
                             : "Choose another folder with --out");
}

bool OutputFolder::holds(const std::string& name, const fs::path& file) const {
  std::error_code missing;
  return fs::equivalent(file, folder_ / name, missing);
}

std::ostream& OutputFolder::open(const std::string& name) {
  std::error_code reported_by_open;
  fs::create_directories(staged(name).parent_path(), reported_by_open);
  files_[name].open(staged(name), std::ios::binary);
  check(name);
  return files_[name];
}

void OutputFolder::check(const std::string& name) const {
  if (files_.at(name).fail()) fail(name, errno);
}

void OutputFolder::close(const std::string& name) {
  files_.at(name).close();
  check(name);
  files_.erase(name);
}

// Returns the names of the staged files, results.json last.
std::vector<std::string> OutputFolder::finish_staging() {
  while (!files_.empty()) close(std::string(files_.begin()->first));
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staging_->path())) {
    if (entry.is_directory()) continue;
    names.push_back(entry.path().lexically_relative(staging_->path()));
    if (!flush_to_disk(entry.path())) fail(names.back(), errno);
  }
  std::partition(names.begin(), names.end(), [](auto& name) { return name != "results.json"; });
  return names;
}

void OutputFolder::commit(const std::vector<std::string>& stale) {
  const std::vector<std::string> names = finish_staging();
  const FolderLock lock(folder_);
  OwnFiles own(folder_);
  std::vector<std::pair<fs::path, std::string>> moves;
  for (const std::string& name : to_set_aside(own, names, stale)) {
    moves.emplace_back(committed(name), name + ".old");
  }
  for (const std::string& name : names) moves.emplace_back(staged(name), name);
  for (const auto& [from, name] : moves) {
    require_free(own, name);
    own.replace(name, from);
  }
  // The list goes first and has both old and new, so it holds wherever a kill may come.
  open(kOwnFilesList) << own.text();
  close(kOwnFilesList);
  if (!flush_to_disk(staged(kOwnFilesList))) fail(kOwnFilesList, errno);
  moves.emplace(moves.begin(), staged(kOwnFilesList), kOwnFilesList);

  const SignalsHeld held;
  for (const std::string& name : names) {
    std::error_code error;
    fs::create_directories(committed(name).parent_path(), error);
    if (error) fail(fs::path(name).parent_path(), error.value());
  }
  for (const auto& [from, name] : moves) {
    if (std::rename(from.c_str(), committed(name).c_str()) != 0) fail(name, errno);
  }
}

void refuse_users_file(const fs::path& file) {
  throw InputError(file.string(), "cmacsim would replace this file, which is edited or not its own",
                   "Move it away, or choose another folder with --out");
}

void refuse_to_replace(const std::vector<fs::path>& inputs, const fs::path& folder,
                       const std::vector<std::string>& names) {
  std::error_code missing;
  for (const fs::path& input : inputs) {
    for (const std::string& name : names) {
      if (!fs::equivalent(input, folder / name, missing)) continue;
      throw InputError(input.string(), "the results would replace this file",
                       "Choose another folder with --out");
    }
  }
}

}  // namespace cmacsim
