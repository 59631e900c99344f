#include "platform/platform.hpp"

namespace cmacsim::platform {

Platform::Platform(const sc_core::sc_module_name& name, model::Accelerator& accelerator,
                   const PlatformSettings& settings)
    : sc_module(name),
      accelerator(accelerator),
      ram(settings.ram_bytes),
      dma("dma", ram, accelerator, settings.stream_stall_percent),
      bus("bus", accelerator.clock().time_of(settings.bus_wait_states)) {
  bus.attach(accelerator.socket, cmac::map::kAccelerator, cmac::map::kAcceleratorSize);
  bus.attach(dma.socket, cmac::map::kDma, cmac::map::kDeviceSize);
}

}  // namespace cmacsim::platform
