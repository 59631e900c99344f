#include "rv32/board.hpp"

namespace cmacsim::rv32 {
namespace {

constexpr uint32_t kTimerBit = 1U << static_cast<unsigned>(Line::kTimer);
constexpr uint32_t kExternalBit = 1U << static_cast<unsigned>(Line::kExternal);

bool watchdog_started;

// The line stays high until the driver has taken the result, so the vector masks it instead.
bool interrupt_came() {
  uint32_t enabled;
  asm volatile("csrr %0, mie" : "=r"(enabled)::"memory");
  return (enabled & kExternalBit) == 0;
}

// Setting the timer takes several accesses, so a deadline is reused until it has passed. Waking too
// early does no harm.
void sleep_at_most(uint32_t limit) {
  uint32_t enabled;
  asm volatile("csrrs %0, mie, %1" : "=r"(enabled) : "r"(kTimerBit));
  const uint32_t borrowed = ~enabled & kTimerBit;
  if (borrowed != 0) {
    uint32_t pending;
    asm volatile("csrr %0, mip" : "=r"(pending));
    if (!watchdog_started || (pending & kTimerBit) != 0) set_timer_deadline(timer_now() + limit);
    watchdog_started = true;
  }
  asm volatile("wfi\n\tcsrc mie, %0" ::"r"(borrowed) : "memory");
}

}  // namespace

bool Board::wait_for_interrupt(uint32_t limit) {
  set_interrupt_handler(Line::kExternal, nullptr);
  asm volatile("csrs mie, %0" ::"r"(kExternalBit) : "memory");
  for (const uint32_t began = cycles(); !interrupt_came();) {
    const InterruptLock lock;
    if (interrupt_came()) break;
    if (cycles() - began >= limit) {
      set_interrupt_handler(Line::kExternal, nullptr);
      return false;
    }
    sleep_at_most(limit);
  }
  return true;
}

}  // namespace cmacsim::rv32
