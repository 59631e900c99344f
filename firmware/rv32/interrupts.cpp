#include "rv32/runtime.hpp"

extern "C" {
void (*rv32_handlers[3])();
}

namespace cmacsim::rv32 {
namespace {

auto& handler_of(Line line) { return rv32_handlers[static_cast<unsigned>(line) / 4]; }

}  // namespace

// The vector table jumps to these.
extern "C" {
[[gnu::interrupt]] void rv32_software_entry() { handler_of(Line::kSoftware)(); }
[[gnu::interrupt]] void rv32_timer_entry() { handler_of(Line::kTimer)(); }
[[gnu::interrupt]] void rv32_external_entry() { handler_of(Line::kExternal)(); }
}

void set_interrupt_handler(Line line, void (*handler)()) {
  const uint32_t mask = 1U << static_cast<unsigned>(line);
  asm volatile("csrc mie, %0" ::"r"(mask) : "memory");
  handler_of(line) = handler;
  if (handler != nullptr) asm volatile("csrs mie, %0" ::"r"(mask) : "memory");
}

uint64_t timer_now() {
  while (true) {
    const uint32_t high = device_register(cmac::map::kTime + 4);
    const uint32_t low = device_register(cmac::map::kTime);
    if (device_register(cmac::map::kTime + 4) == high) return uint64_t{high} << 32 | low;
  }
}

void set_timer_deadline(uint64_t cycle) {
  // In this order, no half-written value is earlier than both deadlines.
  device_register(cmac::map::kTimeCompare) = UINT32_MAX;
  device_register(cmac::map::kTimeCompare + 4) = static_cast<uint32_t>(cycle >> 32);
  device_register(cmac::map::kTimeCompare) = static_cast<uint32_t>(cycle);
}

}  // namespace cmacsim::rv32
