// The C++ driver that lies behind a cmac_device, for code that serves C.
#pragma once

#include "firmware/cmac.h"
#include "firmware/driver.hpp"

namespace cmac {

struct PortBus {
  static volatile uint32_t& at(uintptr_t address) {
    return *reinterpret_cast<volatile uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr)
  }
  uint32_t read(uint32_t offset) const { return at(port.base + offset); }
  void write(uint32_t offset, uint32_t value) const { at(port.base + offset) = value; }
  bool wait_for_interrupt(uint32_t cycles) const { return port.wait_for_interrupt(cycles); }
  // With no clock to read, a turn of the loop stands for a few cycles.
  static void pause(uint32_t cycles) {
    for (uint32_t turns = cycles / 4; turns != 0; --turns) __asm__ volatile("");
  }

  // The fences keep samples and results on the right side of the transfer.
  uint32_t read_dma(uint32_t offset) const {
    const uint32_t value = at(port.dma_base + offset);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    return value;
  }
  void write_dma(uint32_t offset, uint32_t value) const {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    at(port.dma_base + offset) = value;
  }
  static uint32_t dma_address(const void* memory) { return reinterpret_cast<uintptr_t>(memory); }

  cmac_port port;
};

struct CDevice {
  explicit CDevice(const cmac_port& port) : bus{port} {}
  // Firmware has no <new>.
  static void* operator new(__SIZE_TYPE__ /*size*/, cmac_device* place) { return place; }
  static void operator delete(void* /*place*/) {}

  PortBus bus;
  Driver<PortBus> driver{bus};
};
static_assert(sizeof(CDevice) <= sizeof(cmac_device));

inline CDevice& c_device(cmac_device* device) {
  return *__builtin_launder(reinterpret_cast<CDevice*>(device));
}
inline Driver<PortBus>& driver_of(cmac_device* device) { return c_device(device).driver; }

static_assert(CMAC_TIMEOUT == static_cast<int>(Status::kTimeout));
constexpr cmac_status to_c(Status status) { return static_cast<cmac_status>(status); }

}  // namespace cmac
