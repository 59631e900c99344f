// Routes the processor's accesses to devices, and adds the wait states.
#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <functional>
#include <systemc>
#include <tlm>
#include <vector>

namespace cmacsim::platform {

class Bus : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Bus> socket{"socket"};

  Bus(const sc_core::sc_module_name& name, const sc_core::sc_time& wait);

  // The device sees addresses from 0.
  void attach(tlm::tlm_target_socket<>& device, uint64_t base, uint64_t size);

  // A sign of life from firmware that reports nothing itself.
  static constexpr uint64_t kAccessesInBeat = 1 << 16;
  std::function<void()> on_beat;
  uint64_t accesses() const { return accesses_; }

 private:
  struct Region {
    uint64_t base;
    uint64_t size;
    tlm::tlm_fw_transport_if<>* device;
  };

  void end_of_elaboration() override;
  const Region* route(tlm::tlm_generic_payload& payload);
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);

  tlm_utils::multi_passthrough_initiator_socket<Bus> devices_{"devices"};
  std::vector<Region> regions_;
  sc_core::sc_time wait_;
  uint64_t accesses_ = 0;
};

}  // namespace cmacsim::platform
