#pragma once

#include <stdint.h>

#include "firmware/cmac.h"
#include "firmware/memory_map.hpp"
#include "rv32/input.h"

/// What the simulator has put in RAM for this run, or null. With `cmacsim cosim` it is a
/// cmac::TrainAndTestJob.
extern "C" void* cmacsim_job;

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

inline uint32_t instructions() {
  uint32_t count;
  asm volatile("csrr %0, minstret" : "=r"(count)::"memory");
  return count;
}

inline void begin_recall() { cmac_begin_recall(); }
inline void end_recall() { cmac_end_recall(); }

/// Tells the testbench's Harness, which may then read RAM.
inline void report(uint32_t code, uint32_t value) {
  cmacsim_probe[cmac::map::probe::kReportValue] = value;
  asm volatile("sw %1, %0"
               : "=m"(cmacsim_probe[cmac::map::probe::kReportCode])
               : "r"(code)
               : "memory");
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
