#include "platform/host_cpu.hpp"

namespace cmacsim::platform {

HostCpu::HostCpu(const sc_core::sc_module_name& name, Platform& platform,
                 std::function<void(HostCpu&)> firmware)
    : sc_module(name),
      platform_(platform),
      clock_(platform.accelerator.clock()),
      firmware_(std::move(firmware)),
      access_cost_(clock_.time_of(kCyclesPerAccess)) {
  constexpr size_t kStackBytes = 1 << 20;
  socket_.bind(platform.bus.socket);
  payload_.set_data_ptr(reinterpret_cast<unsigned char*>(&word_));
  payload_.set_data_length(sizeof word_);
  payload_.set_streaming_width(sizeof word_);
  SC_THREAD(thread);
  set_stack_size(kStackBytes);
}

Cycle HostCpu::run() {
  sc_core::sc_start();
  if (error_) std::rethrow_exception(error_);
  return cycle();
}

void HostCpu::thread() {
  try {
    firmware_(*this);
    platform_.accelerator.finish(cycle());
  } catch (const std::runtime_error&) {
    error_ = std::current_exception();
  }
  sc_core::sc_pause();
}

bool HostCpu::wait_for_interrupt(uint32_t cycles) {
  model::Accelerator& accelerator = platform_.accelerator;
  Cycle now = cycle();
  const Cycle limit = now + cycles;
  for (accelerator.advance_to(now); !platform_.interrupt() && now < limit;) {
    now = std::min(limit, accelerator.next_event_cycle());
    accelerator.advance_to(now);
  }
  now_ = clock_.time_of(now);
  return platform_.interrupt();
}

}  // namespace cmacsim::platform
