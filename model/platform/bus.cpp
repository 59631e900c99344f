#include "platform/bus.hpp"

namespace cmacsim::platform {

Bus::Bus(const sc_core::sc_module_name& name, const sc_core::sc_time& wait)
    : sc_module(name), wait_(wait) {
  socket.register_b_transport(this, &Bus::b_transport);
  socket.register_transport_dbg(this, &Bus::transport_dbg);
}

void Bus::attach(tlm::tlm_target_socket<>& device, uint64_t base, uint64_t size) {
  devices_.bind(device);
  regions_.push_back({base, size, nullptr});
}

void Bus::end_of_elaboration() {
  for (size_t index = 0; index < regions_.size(); ++index) regions_[index].device = devices_[index];
}

inline const Bus::Region* Bus::route(tlm::tlm_generic_payload& payload) {
  for (const Region& region : regions_) {
    const uint64_t offset = payload.get_address() - region.base;
    if (offset < region.size) {
      payload.set_address(offset);
      return &region;
    }
  }
  return nullptr;
}

void Bus::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (++accesses_ % kAccessesInBeat == 0 && on_beat) on_beat();
  delay += wait_;
  const Region* region = route(payload);
  if (region == nullptr) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  region->device->b_transport(payload, delay);
}

unsigned Bus::transport_dbg(tlm::tlm_generic_payload& payload) {
  const Region* region = route(payload);
  return region != nullptr ? region->device->transport_dbg(payload) : 0;
}

}  // namespace cmacsim::platform
