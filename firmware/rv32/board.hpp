// The driver's Bus and the applications' Board, on the RV32 processor:
//   cmacsim::rv32::Board board;
//   cmac::Driver driver(board);
#pragma once

#include <stdint.h>

#include "firmware/driver.hpp"
#include "rv32/runtime.hpp"

namespace cmacsim::rv32 {

class Board {
 public:
  static uint32_t read(uint32_t offset) {
    return device_register(cmac::map::kAccelerator + offset);
  }
  static void write(uint32_t offset, uint32_t value) {
    device_register(cmac::map::kAccelerator + offset) = value;
  }

  // The fences keep samples and results on the right side of the transfer.
  static uint32_t read_dma(uint32_t offset) {
    const uint32_t value = device_register(cmac::map::kDma + offset);
    asm volatile("fence" ::: "memory");
    return value;
  }
  static void write_dma(uint32_t offset, uint32_t value) {
    asm volatile("fence" ::: "memory");
    device_register(cmac::map::kDma + offset) = value;
  }
  static uint32_t dma_address(const void* memory) { return reinterpret_cast<uintptr_t>(memory); }

  // Sleeps until the external interrupt has been taken, and removes any handler that it had. It
  // borrows the timer for its time-out, unless the timer's line is enabled: then it looks at the
  // time after each tick.
  static bool wait_for_interrupt(uint32_t limit);

  static void pause(uint32_t length) {
    for (const uint32_t began = cycles(); cycles() - began < length;) {
    }
  }

  template <class T>
  static T* at(uint32_t address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
  }
  template <class Code>
  static void report(Code code, uint32_t value) {
    rv32::report(static_cast<uint32_t>(code), value);
  }
  static void begin_recall() { rv32::begin_recall(); }
  static void end_recall(uint32_t /*count*/) { rv32::end_recall(); }
};

}  // namespace cmacsim::rv32
