// What picolibc and the compiler expect of a platform.
#include "rv32/runtime.hpp"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

namespace {

int put_to_uart(char character, FILE* /*stream*/) {
  const auto byte = static_cast<unsigned char>(character);
  cmacsim::rv32::device_register(cmac::map::kUartData) = byte;
  return byte;
}

FILE uart = FDEV_SETUP_STREAM(put_to_uart, nullptr, nullptr, _FDEV_SETUP_WRITE);

}  // namespace

FILE* const stdin = &uart;
FILE* const stdout = &uart;
FILE* const stderr = &uart;

extern "C" {

[[gnu::section(".tohost")]] volatile uint32_t tohost;
[[gnu::section(".tohost")]] volatile uint32_t cmacsim_probe[cmac::map::probe::kWords];
[[gnu::section(".tohost")]] void* cmacsim_job;

void _exit(int status) {
  tohost = static_cast<uint32_t>(status) << 1 | 1;
  while (true) asm volatile("wfi");
}

/// A trap rather than an exit, so that a failed assert is reported with its backtrace.
void abort() { __builtin_trap(); }

void __cxa_pure_virtual() { abort(); }
}

void* operator new(size_t size) {
  void* memory = malloc(size == 0 ? 1 : size);
  if (memory == nullptr) abort();
  return memory;
}
void* operator new[](size_t size) { return operator new(size); }
void operator delete(void* memory) noexcept { free(memory); }
void operator delete[](void* memory) noexcept { free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { free(memory); }
void operator delete[](void* memory, size_t /*size*/) noexcept { free(memory); }
