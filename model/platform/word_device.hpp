// A platform device with 32-bit registers, each access to which takes two cycles.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <systemc>
#include <tlm>

#include "tlm/clock.hpp"

namespace cmacsim::platform {

using model::Cycle;

class WordDevice : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<WordDevice> socket{"socket"};

 protected:
  WordDevice(const sc_core::sc_module_name& name, const model::Clock& clock,
             unsigned narrowest_bytes = 4)
      : sc_module(name), clock_(clock), narrowest_bytes_(narrowest_bytes) {
    socket.register_b_transport(this, &WordDevice::b_transport);
    socket.register_transport_dbg(this, &WordDevice::transport_dbg);
  }

  // `cycle` is the first one after the access. False refuses it.
  virtual bool read(uint32_t offset, uint32_t& value, Cycle cycle) = 0;
  virtual bool write(uint32_t offset, uint32_t value, Cycle cycle) = 0;
  // For a debugger. A device whose reads have effects gives its own.
  virtual bool peek(uint32_t offset, uint32_t& value, Cycle cycle) {
    return read(offset, value, cycle);
  }

 private:
  static constexpr Cycle kAccessCycles = 2;

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    uint32_t value = 0;
    const unsigned bytes = payload.get_data_length();
    if (bytes < narrowest_bytes_ || bytes > sizeof value || payload.get_streaming_width() < bytes) {
      return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    }
    if (payload.get_byte_enable_ptr() != nullptr) {
      return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    }
    const Cycle end = clock_.cycle_at(sc_core::sc_time_stamp() + delay) + kAccessCycles;
    bool accepted = true;
    if (payload.is_write()) {
      std::memcpy(&value, payload.get_data_ptr(), bytes);
      accepted = write(payload.get_address(), value, end);
    } else if (payload.is_read()) {
      accepted = read(payload.get_address(), value, end);
      std::memcpy(payload.get_data_ptr(), &value, bytes);
    }
    delay = clock_.time_of(end) - sc_core::sc_time_stamp();
    payload.set_response_status(accepted ? tlm::TLM_OK_RESPONSE : tlm::TLM_GENERIC_ERROR_RESPONSE);
  }

  unsigned transport_dbg(tlm::tlm_generic_payload& payload) {
    uint32_t value = 0;
    if (!payload.is_read() || payload.get_data_length() != sizeof value ||
        !peek(payload.get_address(), value, clock_.cycle_during(sc_core::sc_time_stamp()))) {
      return 0;
    }
    std::memcpy(payload.get_data_ptr(), &value, sizeof value);
    return sizeof value;
  }

  model::Clock clock_;
  unsigned narrowest_bytes_;
};

}  // namespace cmacsim::platform
