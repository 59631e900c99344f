#include "cmacsim/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "table/input_error.hpp"
#include "table/text.hpp"

namespace cmacsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingPrefix = ".cmacsim-staging-";

// Removes what killed runs left behind. Each such folder is named after its process.
void remove_abandoned_staging(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (!table::starts_with(name, kStagingPrefix)) continue;
    const pid_t owner = std::atoi(name.c_str() + kStagingPrefix.size());
    if (owner == getpid() || (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH)) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

// Some file systems report a full disk only here.
bool flush_to_disk(const fs::path& path) {
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool flushed = file >= 0 && fsync(file) == 0;
  if (file >= 0) ::close(file);
  return flushed;
}

// While this lives, neither a signal nor another run's commit comes between two renames.
class Uninterrupted {
 public:
  explicit Uninterrupted(const fs::path& folder)
      : folder_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(folder_, LOCK_EX);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask_);
  }
  ~Uninterrupted() {
    ::close(folder_);
    pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
  }

 private:
  int folder_;
  sigset_t mask_{};
};

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder)
    : folder_(folder), staging_(folder / (std::string(kStagingPrefix) + std::to_string(getpid()))) {
  std::error_code error;
  made_folder_ = fs::create_directories(folder_, error);
  remove_abandoned_staging(folder_);
  if (!error) fs::create_directory(staging_, error);
  if (error) fail("", error.value());
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
  if (made_folder_) fs::remove(folder_, ignored);  // only if it is empty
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

void OutputFolder::commit(const std::vector<std::string>& stale) {
  while (!files_.empty()) close(std::string(files_.begin()->first));
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staging_)) {
    const std::string name = entry.path().lexically_relative(staging_);
    if (entry.is_directory()) {
      std::error_code error;
      fs::create_directory(folder_ / name, error);
      if (error) fail(name, error.value());
      continue;
    }
    names.push_back(name);
    if (!flush_to_disk(entry.path())) fail(name, errno);
    if (fs::is_directory(folder_ / name)) fail(name, EISDIR);
  }
  std::partition(names.begin(), names.end(), [](auto& name) { return name != "results.json"; });
  const auto move = [&](const fs::path& from, const std::string& name) {
    if (std::rename(from.c_str(), (folder_ / name).c_str()) != 0) fail(name, errno);
  };
  const Uninterrupted uninterrupted(folder_);
  for (const std::string& name : stale) {
    if (fs::exists(folder_ / name) && !fs::exists(staged(name)))
      move(folder_ / name, name + ".old");
  }
  for (const std::string& name : names) move(staged(name), name);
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
