// What the signal handler calls must not allocate memory or take a lock.
#include "support/cleanup.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <vector>

namespace cmacsim {
namespace {

constexpr int kPauseMilliseconds = 2;
constexpr int kPausesBeforeKill = 1500;

struct Leftovers {
  pid_t first_process = getpid();
  // A shell that replaces itself with this program hands on its children, as in `> >(tee log)`.
  std::vector<pid_t> inherited_children;
  std::vector<std::pair<pid_t, const Temporary*>> temporaries;  // each with its process
};

// Null until clean_up_on_signals(). Never freed, as a signal may come while the program exits.
Leftovers* leftovers = nullptr;

template <class Visit>
void for_each_child(Visit visit) {
  char name[64] = "/proc/self/task/";
  constexpr char kList[] = "/children";
  char* end = std::to_chars(name + std::strlen(name), std::end(name), getpid()).ptr;
  std::memcpy(end, kList, sizeof kList);
  const int list = open(name, O_RDONLY | O_CLOEXEC);
  if (list < 0) return;
  pid_t child = 0;
  for (char digit = 0; read(list, &digit, 1) == 1;) {
    if (digit == ' ') visit(child);
    child = digit == ' ' ? 0 : 10 * child + (digit - '0');
  }
  close(list);
}

// False if the child has ended.
bool ask_to_end(pid_t child, int pauses_so_far) {
  if (waitpid(child, nullptr, WNOHANG) != 0) return false;
  // A forked process gives up first, so that it can finish before it is killed itself.
  const bool is_forked = leftovers != nullptr && leftovers->first_process != getpid();
  kill(child, pauses_so_far < kPausesBeforeKill / (is_forked ? 3 : 1) ? SIGTERM : SIGKILL);
  return true;
}

// As a subreaper, this process adopts what its children leave, such as the compilers under make.
void stop_descendants() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const std::vector<pid_t>& spared = leftovers->inherited_children;
  for (int pauses = 0;; ++pauses) {
    bool found = false;
    for_each_child([&](pid_t child) {
      if (std::find(spared.begin(), spared.end(), child) != spared.end()) return;
      found = true;
      ask_to_end(child, pauses);
    });
    if (!found) return;
    poll(nullptr, 0, kPauseMilliseconds);
  }
}

void remove_without_allocating(const Temporary& temporary) {
  if (temporary.removal() == Temporary::kIfEmpty) {
    rmdir(temporary.path().c_str());
    return;
  }
  const char* command[] = {"/bin/rm", "-rf", "--", temporary.path().c_str(), nullptr};
  pid_t remover = 0;
  if (posix_spawn(&remover, command[0], nullptr, nullptr, const_cast<char**>(command), environ) ==
      0) {
    waitpid(remover, nullptr, 0);
  }
}

void clean_up_and_end(int number) {
  stop_descendants();
  const auto& temporaries = leftovers->temporaries;
  for (auto each = temporaries.rbegin(); each != temporaries.rend(); ++each) {
    if (each->first == getpid()) remove_without_allocating(*each->second);
  }
  // The shell must see that the signal ended the program, or a loop of commands would go on.
  std::signal(number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(number);
}

}  // namespace

void clean_up_on_signals() {
  leftovers = new Leftovers;
  for_each_child([](pid_t child) { leftovers->inherited_children.push_back(child); });
  struct sigaction action = {};
  action.sa_handler = clean_up_and_end;
  sigfillset(&action.sa_mask);
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
    struct sigaction before = {};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

void stop_child(pid_t child) {
  for (int pauses = 0; ask_to_end(child, pauses); ++pauses) poll(nullptr, 0, kPauseMilliseconds);
}

SignalsHeld::SignalsHeld() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before_);
}

SignalsHeld::~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

Temporary::Temporary(std::filesystem::path path, Removal removal)
    : path_(std::move(path)), removal_(removal) {
  if (leftovers == nullptr) return;
  const SignalsHeld held;
  leftovers->temporaries.emplace_back(getpid(), this);
}

Temporary::~Temporary() {
  std::error_code ignored;
  if (removal_ == kIfEmpty) {
    rmdir(path_.c_str());
  } else {
    std::filesystem::remove_all(path_, ignored);
  }
  if (leftovers == nullptr) return;
  const SignalsHeld held;
  auto& temporaries = leftovers->temporaries;
  temporaries.erase(std::find_if(temporaries.begin(), temporaries.end(),
                                 [&](const auto& each) { return each.second == this; }));
}

bool is_temporary(const std::filesystem::path& path) {
  if (leftovers == nullptr) return false;
  const auto holds_it = [&](const auto& each) {
    const std::filesystem::path& folder = each.second->path();
    return each.second->removal() == Temporary::kWithContents &&
           std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
               folder.end();
  };
  return std::any_of(leftovers->temporaries.begin(), leftovers->temporaries.end(), holds_it);
}

}  // namespace cmacsim
