// A test sets `mode` to choose what this does. Tests find lines by their "mark:" comments.
#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "modes.hpp"
#include "rv32/runtime.hpp"

namespace rv32 = cmacsim::rv32;
using rv32::test::Mode;

volatile Mode mode = Mode::kInterrupts;
volatile uint32_t total;
volatile uint32_t ticks;
volatile uint32_t results;
volatile uint32_t software_interrupts;
thread_local volatile int initialised_local = 11;
thread_local volatile int zeroed_local;

struct Greeter {
  Greeter() { total = 1; }
  ~Greeter() {
    if (mode == Mode::kLibrary) puts("destroyed");
  }
} greeter;

[[gnu::always_inline]] inline uint32_t read_register(uint32_t address) {
  return rv32::device_register(address);  // mark: access
}

[[gnu::always_inline]] inline uint32_t read_result(uint32_t offset) {
  return read_register(cmac::map::kAccelerator + offset) + 1;  // mark: inlined call
}

[[gnu::noipa]] uint32_t collect(uint32_t offset) {
  return 3 * read_result(offset);  // mark: outer inlined call
}

void on_timer() {
  ticks = ticks + 1;
  rv32::set_timer_deadline(rv32::timer_now() + 311);
  if (ticks % 3 == 0) rv32::device_register(cmac::map::kSoftwareInterrupt) = 1;
}

void on_software() {
  software_interrupts = software_interrupts + 1;
  rv32::device_register(cmac::map::kSoftwareInterrupt) = 0;
}

void on_result() {
  total = total * 31 + collect(0) + rv32::cycles();
  results = results + 1;
}

int use_interrupts() {
  rv32::set_timer_deadline(rv32::timer_now() + 100);
  rv32::set_interrupt_handler(rv32::Line::kTimer, on_timer);
  rv32::set_interrupt_handler(rv32::Line::kSoftware, on_software);
  rv32::set_interrupt_handler(rv32::Line::kExternal, on_result);
  for (uint32_t job = 1; job <= 40; ++job) {
    rv32::device_register(cmac::map::kAccelerator) = job * job;
    if (job % 2 == 0) printf("%lu ", 100000 / job);
    rv32::sleep_until([job] { return results == job; });
  }
  printf("total %lu\n", total);
  return 0;
}

int use_library() {
  auto* numbers = new int[1000]();
  numbers[999] = static_cast<int>(total);
  strtol("99999999999999999999", nullptr, 10);
  printf("%d %d %d %d %.3f %s\n", numbers[999], errno == ERANGE, initialised_local, zeroed_local,
         2.0 / 3, malloc(1 << 30) == nullptr ? "full" : "room");
  delete[] numbers;
  return 42;
}

jmp_buf escape;

[[gnu::noipa]] void descend(int depth) {
  if (depth == 0) longjmp(escape, 1);
  if (depth > 0) descend(depth - 1);
  total = 0;
}

[[gnu::noipa]] void escape_from_depth() {
  if (setjmp(escape) == 0) descend(20);
}

int main() {
  switch (mode) {
    case Mode::kInterrupts:
      return use_interrupts();
    case Mode::kLibrary:
      return use_library();
    case Mode::kReservedAddress:
      escape_from_depth();
      total = collect(0x100);  // mark: call
      break;
    case Mode::kLambda:
      [](uint32_t address) __attribute__((noipa)) {
        total = rv32::device_register(address);  // mark: lambda
      }
      (4);
      break;
    case Mode::kAssert:
      assert(total == 0);
      break;
    case Mode::kSpin:
      while (mode == Mode::kSpin) total = total + 1;
  }
  return 7;
}
