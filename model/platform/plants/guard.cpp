#include "platform/plants/guard.hpp"

#include <fmt/core.h>

#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "platform/plants/plant.hpp"

namespace cmacsim::platform {
namespace {

constexpr int kExited = -1;
sigjmp_buf* volatile way_out = nullptr;

void on_crash(int number) {
  if (way_out != nullptr) siglongjmp(*way_out, number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

bool install_handlers() {
  // The plant may have overflowed its own.
  static std::array<char, 1 << 16> spare_stack;
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_NODEFER | SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(number, &action, nullptr);
  return std::atexit([] {
           if (way_out != nullptr) siglongjmp(*way_out, kExited);
         }) == 0;
}

}  // namespace

void guarded(const char* function, const std::function<void()>& call) {
  [[maybe_unused]] static const bool kInstalled = install_handlers();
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
