// The devices round an accelerator. A processor binds to `bus.socket`.
#pragma once

#include "platform/bus.hpp"
#include "platform/dma.hpp"
#include "platform/ram.hpp"
#include "tlm/accelerator.hpp"

namespace cmacsim::platform {

struct PlatformSettings {
  uint32_t ram_bytes = 1 << 20;
  uint32_t bus_wait_states = 0;
  uint32_t stream_stall_percent = 0;
};

class Platform : public sc_core::sc_module {
 public:
  Platform(const sc_core::sc_module_name& name, model::Accelerator& accelerator,
           const PlatformSettings& settings)
      : sc_module(name),
        accelerator(accelerator),
        ram(settings.ram_bytes),
        dma("dma", ram, accelerator, settings.stream_stall_percent),
        bus("bus", accelerator.clock().time_of(settings.bus_wait_states)) {
    bus.attach(accelerator.socket, cmac::map::kAccelerator, cmac::map::kAcceleratorSize);
    bus.attach(dma.socket, cmac::map::kDma, cmac::map::kDeviceSize);
  }

  // The processor's external interrupt, once the accelerator has been advanced.
  bool interrupt() const { return accelerator.interrupt() || dma.interrupt(); }

  model::Accelerator& accelerator;
  Ram ram;
  Dma dma;
  Bus bus;
};

}  // namespace cmacsim::platform
