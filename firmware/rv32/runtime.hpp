#pragma once

#include <stdint.h>

#include "rv32/memory_map.hpp"

/// What firmware has besides the C library. printf goes to the UART, and exit ends the simulation.
namespace cmacsim::rv32 {

inline volatile uint32_t& device_register(uint32_t address) {
  return *reinterpret_cast<volatile uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// The low word of mcycle, in one instruction. Differences are right for up to 2^32 cycles.
inline uint32_t cycles() {
  uint32_t count;
  asm volatile("csrr %0, mcycle" : "=r"(count)::"memory");
  return count;
}

/// mtime: cycles since reset.
uint64_t timer_now();
/// The timer's line is high from this cycle until it is given a later one.
void set_timer_deadline(uint64_t cycle);

/// By their bits in mie.
enum class Line : uint8_t { kSoftware = 3, kTimer = 7, kExternal = 11 };

/// Enables the line, or disables it if `handler` is null. A handler is an ordinary function. It
/// runs with interrupts off, and must lower its line before it returns.
void set_interrupt_handler(Line line, void (*handler)());

/// Holds interrupts off while it lives.
class InterruptLock {
 public:
  InterruptLock() { asm volatile("csrrci %0, mstatus, 8" : "=r"(status_)::"memory"); }
  InterruptLock(const InterruptLock&) = delete;
  InterruptLock& operator=(const InterruptLock&) = delete;
  ~InterruptLock() { asm volatile("csrs mstatus, %0" ::"r"(status_ & 8) : "memory"); }

 private:
  uint32_t status_;
};

/// Sleeps until a handler has made `done()` true. The lock keeps an interrupt from being lost
/// between the test and the wfi, which wakes regardless.
template <typename Predicate>
void sleep_until(Predicate done) {
  while (true) {
    const InterruptLock lock;
    if (done()) return;
    asm volatile("wfi" ::: "memory");
  }
}

}  // namespace cmacsim::rv32

/// Define this, with [[gnu::interrupt]], to handle exceptions rather than crash.
extern "C" void rv32_exception_entry();
