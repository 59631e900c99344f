// Runs firmware that was compiled for the host, as the driver's Bus. Only accesses take time: each
// costs the processor kCyclesPerAccess on top of the bus and the device. The interrupt is seen only
// while waiting for it.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <exception>
#include <functional>

#include "platform/platform.hpp"

namespace cmacsim::platform {

class HostCpu : public sc_core::sc_module {
 public:
  static constexpr Cycle kCyclesPerAccess = 2;

  SC_HAS_PROCESS(HostCpu);
  HostCpu(const sc_core::sc_module_name& name, Platform& platform,
          std::function<void(HostCpu&)> firmware);

  // Starts the simulation, and returns the cycle in which the firmware returned. Passes on any
  // exception that ended it.
  Cycle run();

  uint32_t read(uint32_t offset) { return load(cmac::map::kAccelerator + offset); }
  void write(uint32_t offset, uint32_t value) { store(cmac::map::kAccelerator + offset, value); }
  uint32_t read_dma(uint32_t offset) { return load(cmac::map::kDma + offset); }
  void write_dma(uint32_t offset, uint32_t value) { store(cmac::map::kDma + offset, value); }
  uint32_t dma_address(const void* memory) { return platform_.ram.address_of(memory); }
  bool wait_for_interrupt(uint32_t cycles);
  void pause(uint32_t cycles) { now_ += clock_.time_of(cycles); }

  template <class T>
  T* at(uint32_t address) {
    return platform_.ram.at<T>(address);
  }
  Cycle cycle() const { return clock_.cycle_at(now_); }
  // How far it has run ahead of the kernel.
  sc_core::sc_time lead() const { return now_ - sc_core::sc_time_stamp(); }

  // Any transaction, at the processor's cost of an access.
  [[gnu::always_inline]] void transport(tlm::tlm_generic_payload& payload) {
    sc_core::sc_time delay = now_ + access_cost_ - simcontext()->time_stamp();
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    platform_.bus.b_transport(payload, delay);
    now_ = simcontext()->time_stamp() + delay;
  }

 private:
  void thread();

  uint32_t load(uint32_t address) {
    transfer(tlm::TLM_READ_COMMAND, address, 0);
    return word_;
  }
  void store(uint32_t address, uint32_t value) { transfer(tlm::TLM_WRITE_COMMAND, address, value); }
  // As on a bus whose errors raise no exception, firmware learns of refusals from ERRORS.
  void transfer(tlm::tlm_command command, uint32_t address, uint32_t value) {
    word_ = value;
    payload_.set_command(command);
    payload_.set_address(address);
    transport(payload_);
  }

  tlm_utils::simple_initiator_socket<HostCpu> socket_{"socket"};  // bound to that bus
  Platform& platform_;
  model::Clock clock_;
  std::function<void(HostCpu&)> firmware_;
  sc_core::sc_time access_cost_;
  sc_core::sc_time now_;  // runs ahead of the kernel, as nothing else in the platform is a process
  tlm::tlm_generic_payload payload_;
  uint32_t word_ = 0;
  std::exception_ptr error_;
};

}  // namespace cmacsim::platform
