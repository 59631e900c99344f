// Routes the processor's accesses to devices, and adds the wait states.
#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>

#include <functional>
#include <systemc>
#include <tlm>
#include <vector>

namespace cmacsim::platform {

// It is its socket's interface, and final, so that a processor's calls need no indirect jump.
class Bus final : public sc_core::sc_module, public tlm::tlm_fw_transport_if<> {
 public:
  tlm::tlm_target_socket<> socket{"socket"};

  Bus(const sc_core::sc_module_name& name, const sc_core::sc_time& wait);

  // The device sees addresses from 0.
  void attach(tlm::tlm_target_socket<>& device, uint64_t base, uint64_t size);

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
    if (++accesses_ % kAccessesInBeat == 0 && on_beat) on_beat();
    delay += wait_;
    const Region* region = route(payload);
    if (region == nullptr) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    region->device->b_transport(payload, delay);
  }
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase&,
                                     sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload&, tlm::tlm_dmi&) override { return false; }
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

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
  const Region* route(tlm::tlm_generic_payload& payload) const {
    for (const Region& region : regions_) {
      const uint64_t offset = payload.get_address() - region.base;
      if (offset < region.size) {
        payload.set_address(offset);
        return &region;
      }
    }
    return nullptr;
  }

  tlm_utils::multi_passthrough_initiator_socket<Bus> devices_{"devices"};
  std::vector<Region> regions_;
  sc_core::sc_time wait_;
  uint64_t accesses_ = 0;
};

}  // namespace cmacsim::platform
