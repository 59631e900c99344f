#include "tlm/accelerator.hpp"

#include <fmt/format.h>

#include <cstring>

namespace cmacsim::model {
namespace {

constexpr unsigned kWordBytes = 4;
constexpr uint64_t kAddressSpace = 1 << 16;

uint8_t strobes_of(const tlm::tlm_generic_payload& payload) {
  const unsigned char* enables = payload.get_byte_enable_ptr();
  const unsigned length = payload.get_byte_enable_length();
  if (enables == nullptr || length == 0) return kAllStrobes;
  uint8_t strobes = 0;
  for (unsigned byte = 0; byte < kWordBytes; ++byte) {
    strobes |= (enables[byte % length] == TLM_BYTE_ENABLED) << byte;
  }
  return strobes;
}

void copy_enabled_bytes(uint32_t value, uint8_t strobes, unsigned char* data) {
  if (strobes == kAllStrobes) {
    std::memcpy(data, &value, kWordBytes);
    return;
  }
  for (unsigned byte = 0; byte < kWordBytes; ++byte) {
    if (strobes >> byte & 1) data[byte] = value >> 8 * byte;
  }
}

}  // namespace

Accelerator::Accelerator(const sc_core::sc_module_name& name, const cmac::Build& build,
                         const sc_core::sc_time& clock_period)
    : sc_module(name), build_(build), clock_(clock_period) {
  socket.register_b_transport(this, &Accelerator::b_transport);
  socket.register_transport_dbg(this, &Accelerator::transport_dbg);
  SC_METHOD(follow_kernel_time);
  sensitive << wake_;
  SC_METHOD(follow_reset);
  sensitive << reset_n;
}

void Accelerator::end_of_elaboration() {
  const bool has_streams = samples.size() != 0 || results.size() != 0;
  follows_kernel_ = irq.size() != 0 || (has_streams && !initiator_keeps_time_);
}

void Accelerator::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  // None of these has a form on AXI4-Lite, so they never reach the pins.
  if (payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    return payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
  if (payload.get_data_length() != kWordBytes || payload.get_streaming_width() < kWordBytes) {
    return turn_away(payload, delay, tlm::TLM_BURST_ERROR_RESPONSE,
                     "it is not one word of 4 bytes");
  }
  if (payload.get_address() >= kAddressSpace) {
    return turn_away(payload, delay, tlm::TLM_ADDRESS_ERROR_RESPONSE, "addresses have 16 bits");
  }
  if (in_reset_)
    return turn_away(payload, delay, tlm::TLM_GENERIC_ERROR_RESPONSE, "it is in reset");

  Access request{static_cast<uint32_t>(payload.get_address()), 0, payload.is_write(),
                 strobes_of(payload), false};
  if (request.write) std::memcpy(&request.data, payload.get_data_ptr(), kWordBytes);
  const Cycle end = access(request, clock_.cycle_at(simcontext()->time_stamp() + delay));
  delay = clock_.time_of(end) - simcontext()->time_stamp();
  if (!request.write) copy_enabled_bytes(request.data, request.strobes, payload.get_data_ptr());
  payload.set_response_status(request.refused ? refusal(request) : tlm::TLM_OK_RESPONSE);
  if (observes_accesses_) observer_->on_access(request, end - 1);
  if (follows_kernel_) reschedule();
}

void Accelerator::turn_away(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay,
                            tlm::tlm_response_status status, const char* cause) const {
  payload.set_response_status(status);
  if (!reports_refusals_) return;
  report_refusal(fmt::format("the access to {:#06x}", payload.get_address()),
                 clock_.cycle_at(sc_core::sc_time_stamp() + delay), cause);
}

void Accelerator::report_refusal(const std::string& what, Cycle cycle, const char* cause) const {
  const std::string text = fmt::format("{} refused {} in cycle {}: {}", name(), what, cycle, cause);
  SC_REPORT_WARNING(kRefusalReport, text.c_str());
}

// AXI has one error code, where TLM can name the cause.
tlm::tlm_response_status Accelerator::refusal(const Access& access) const {
  const cmac::Decoded target = cmac::decode(build_, access.address);
  if (target.name == cmac::Register::kReserved) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  if (access.write ? !target.writable : !target.readable) return tlm::TLM_COMMAND_ERROR_RESPONSE;
  if (access.write && access.strobes != kAllStrobes) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  return tlm::TLM_GENERIC_ERROR_RESPONSE;
}

unsigned Accelerator::transport_dbg(tlm::tlm_generic_payload& payload) {
  advance_to(clock_.cycle_during(sc_core::sc_time_stamp()));
  unsigned done = 0;
  uint32_t value = 0;
  while (payload.is_read() && done + kWordBytes <= payload.get_data_length() &&
         payload.get_address() < kAddressSpace && peek(payload.get_address() + done, value)) {
    std::memcpy(payload.get_data_ptr() + done, &value, kWordBytes);
    done += kWordBytes;
  }
  return done;
}

[[gnu::noinline]] void Accelerator::set_interrupt(bool level, Cycle from) {
  interrupt_ = level;
  if (irq.size() != 0) edges_.push_back(from);
  if (observer_ != nullptr) observer_->on_interrupt(level, from);
}

void Accelerator::reschedule() {
  if (follows_kernel_) wake_.notify(sc_core::SC_ZERO_TIME);
}

// No access comes between the first and the last cycle of a reset, so those two stand for all.
void Accelerator::follow_reset() {
  if (reset_n.size() == 0 || in_reset_ == !reset_n->read()) return;
  in_reset_ = !in_reset_;
  const Cycle next = clock_.cycle_at(sc_core::sc_time_stamp());
  if (in_reset_) {
    reset(next);
  } else if (next > now_) {
    reset(next - 1);
  }
  reschedule();
}

void Accelerator::follow_kernel_time() {
  if (!follows_kernel_) return;
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  const Cycle cycle = clock_.cycle_during(now);
  // A reset that has just ended must still get its last cycle.
  if (!in_reset_) advance_to(cycle);
  while (!edges_.empty() && edges_.front() <= cycle) edges_.pop_front();
  if (irq.size() != 0) irq->write(interrupt_ != (edges_.size() % 2 == 1));
  const Cycle next = !edges_.empty() ? edges_.front() : in_reset_ ? kNever : next_event_cycle();
  if (next < kNever) wake_.notify(clock_.time_of(next) - now);
}

}  // namespace cmacsim::model
