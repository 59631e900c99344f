#include "tlm/stream_sockets.hpp"

#include <cstring>

namespace cmacsim::model {

StreamSockets::StreamSockets(const sc_core::sc_module_name& name, Accelerator& accelerator)
    : sc_module(name), accelerator_(accelerator), result_(accelerator.build().outputs) {
  if (accelerator.build().stream_words == 0)
    SC_REPORT_ERROR("/cmacsim/streams", "this build has no streams; set accelerator.stream = true");
  accelerator.samples.bind(*this);
  accelerator.results.bind(*this);
  samples.register_b_transport(this, &StreamSockets::b_transport);
  SC_THREAD(send_results);
}

// A bus access may have taken the accelerator ahead of the kernel.
Cycle StreamSockets::first_open_cycle() {
  accelerator_.advance_to(accelerator_.clock().cycle_at(sc_core::sc_time_stamp()));
  return accelerator_.now();
}

void StreamSockets::notify_in(sc_core::sc_event& event, Cycle cycle) const {
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  event.notify(std::max(accelerator_.clock().time_of(cycle), now) - now);
}

void StreamSockets::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const cmac::Build& build = accelerator_.build();
  const size_t sample_bytes = sizeof(uint32_t) * (build.input_words() + build.outputs);
  const size_t bytes = payload.get_data_length();
  if (!payload.is_write()) {
    return payload.set_response_status(payload.is_read() ? tlm::TLM_COMMAND_ERROR_RESPONSE
                                                         : tlm::TLM_OK_RESPONSE);
  }
  if (payload.get_byte_enable_ptr() != nullptr)
    return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  if (bytes == 0 || bytes % sample_bytes != 0)
    return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
  one_payload_.lock();
  const Cycle first = first_open_cycle();
  const size_t padded =
      (sample_bytes / 4 + build.stream_words - 1) / build.stream_words * build.stream_words;
  words_.assign(bytes / sample_bytes * padded, 0);
  for (size_t sample = 0; sample < bytes / sample_bytes; ++sample)
    std::memcpy(&words_[sample * padded], payload.get_data_ptr() + sample * sample_bytes,
                sample_bytes);
  const auto* signals = payload.get_extension<StreamSignals>();
  beat_.user = signals != nullptr ? signals->user : 0;
  ends_packet_ = signals == nullptr || signals->last;
  words_sent_ = 0;
  offer(first);
  accelerator_.reschedule();
  wait(all_taken_);
  one_payload_.unlock();
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

void StreamSockets::offer(Cycle cycle) {
  beat_.valid_from = cycle;
  beat_.words = &words_[words_sent_];
  beat_.last = ends_packet_ && words_sent_ + accelerator_.build().stream_words == words_.size();
}

void StreamSockets::beat_taken(Cycle cycle) {
  words_sent_ += accelerator_.build().stream_words;
  if (words_sent_ < words_.size()) return offer(cycle + 1);
  beat_.valid_from = kNever;
  notify_in(all_taken_, cycle + 1);
}

void StreamSockets::take_result(Cycle cycle, const int32_t* outputs, bool last) {
  std::copy_n(outputs, result_.size(), result_.begin());
  result_signals_.last = last;
  ready_from_ = kNever;
  notify_in(has_result_, cycle + 1);
}

void StreamSockets::send_results() {
  tlm::tlm_generic_payload payload;
  for (;;) {
    wait(has_result_);
    payload.set_write();
    payload.set_address(0);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(result_.data()));
    payload.set_data_length(sizeof(int32_t) * result_.size());
    payload.set_streaming_width(payload.get_data_length());
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    payload.set_extension(&result_signals_);
    sc_core::sc_time delay;
    results->b_transport(payload, delay);
    payload.clear_extension(&result_signals_);
    if (payload.is_response_error())
      SC_REPORT_ERROR("/cmacsim/streams",
                      ("a result was refused: " + payload.get_response_string()).c_str());
    ready_from_ = std::max(first_open_cycle(),
                           accelerator_.clock().cycle_at(sc_core::sc_time_stamp() + delay));
    accelerator_.reschedule();
  }
}

}  // namespace cmacsim::model
