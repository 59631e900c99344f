// Leaves no process and no temporary file behind when a signal ends the program.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>

namespace cmacsim {

// From now on, a signal that ends this process first stops the processes that it started, and
// theirs, and removes each Temporary. A forked process does the same for its own. A signal that is
// ignored, as under nohup, stays so.
void clean_up_on_signals();

// Gives a child time to clean up, kills it if it does not end, and waits for it.
void stop_child(pid_t child);

// Signals wait while this lives.
class SignalsHeld {
 public:
  SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld();

 private:
  sigset_t before_{};
};

// A file or folder that is removed with this object, or by a signal. For the main thread only.
class Temporary {
 public:
  enum Removal { kWithContents, kIfEmpty };

  explicit Temporary(std::filesystem::path path, Removal removal = kWithContents);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  const std::filesystem::path& path() const { return path_; }
  Removal removal() const { return removal_; }

 private:
  std::filesystem::path path_;
  Removal removal_;
};

// Whether a signal would remove `path`.
bool is_temporary(const std::filesystem::path& path);

}  // namespace cmacsim
