#include "platform/bus.hpp"

namespace cmacsim::platform {

Bus::Bus(const sc_core::sc_module_name& name, const sc_core::sc_time& wait)
    : sc_module(name), wait_(wait) {
  socket.bind(*this);
}

void Bus::attach(tlm::tlm_target_socket<>& device, uint64_t base, uint64_t size) {
  devices_.bind(device);
  regions_.push_back({base, size, nullptr});
}

void Bus::end_of_elaboration() {
  for (size_t index = 0; index < regions_.size(); ++index) regions_[index].device = devices_[index];
}

// No device waits, so every transaction ends within its first call.
tlm::tlm_sync_enum Bus::nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase&,
                                        sc_core::sc_time& delay) {
  b_transport(payload, delay);
  return tlm::TLM_COMPLETED;
}

unsigned Bus::transport_dbg(tlm::tlm_generic_payload& payload) {
  const Region* region = route(payload);
  return region != nullptr ? region->device->transport_dbg(payload) : 0;
}

}  // namespace cmacsim::platform
