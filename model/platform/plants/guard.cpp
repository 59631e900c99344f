#include "platform/plants/guard.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace cmacsim::platform {
namespace {

constexpr int kExited = -1;
sigjmp_buf* volatile way_out = nullptr;

void on_crash(int number) {
  if (way_out != nullptr) siglongjmp(*way_out, number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void install_handlers() {
  // The plant may have overflowed its own.
  static std::array<char, 1 << 16> spare_stack;
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_NODEFER | SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(number, &action, nullptr);
  std::atexit([] {
    if (way_out != nullptr) siglongjmp(*way_out, kExited);
  });
}

}  // namespace

void guarded(const char* function, const std::function<void()>& call) {
  // A child process starts with the default handlers.
  static pid_t guarded_process = 0;
  if (const pid_t process = getpid(); std::exchange(guarded_process, process) != process)
    install_handlers();
  sigjmp_buf here;
  if (const int cause = sigsetjmp(here, 0); cause != 0) {
    way_out = nullptr;
    throw PlantFault(cause == kExited
                         ? fmt::format("its {} called exit()", function)
                         : fmt::format("its {} crashed ({})", function, strsignal(cause)));
  }
  way_out = &here;
  try {
    call();
  } catch (...) {
    way_out = nullptr;
    throw PlantFault(fmt::format("its {} threw an exception", function));
  }
  way_out = nullptr;
}

}  // namespace cmacsim::platform
