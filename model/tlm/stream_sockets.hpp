// The accelerator's streams as loosely timed TLM-2.0 sockets. docs/platform.md describes them.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <vector>

#include "tlm/accelerator.hpp"

namespace cmacsim::model {

// An ignorable extension. Samples without it are recalls on network 0.
struct StreamSignals : tlm::tlm_extension<StreamSignals> {
  uint32_t user = 0;  // TUSER, as the COMMAND register
  bool last = true;   // TLAST, on the payload's last beat

  tlm::tlm_extension_base* clone() const override { return new StreamSignals(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    *this = static_cast<const StreamSignals&>(other);
  }
};

class StreamSockets final : public sc_core::sc_module, private SampleSource, private ResultSink {
 public:
  // Takes a write of whole samples, and returns when the accelerator has taken the last.
  tlm_utils::simple_target_socket<StreamSockets> samples{"samples"};
  // Writes each result. TREADY is low until that call has returned and its delay has passed.
  tlm_utils::simple_initiator_socket<StreamSockets> results{"results"};

  SC_HAS_PROCESS(StreamSockets);
  StreamSockets(const sc_core::sc_module_name& name, Accelerator& accelerator);

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void send_results();
  Cycle first_open_cycle();
  void notify_in(sc_core::sc_event& event, Cycle cycle) const;

  const SampleBeat& next_beat() override { return beat_; }
  void beat_taken(Cycle cycle) override;
  Cycle ready_from(Cycle cycle) override { return std::max(cycle, ready_from_); }
  void take_result(Cycle cycle, const int32_t* outputs, bool last) override;
  void offer(Cycle cycle);

  Accelerator& accelerator_;
  sc_core::sc_mutex one_payload_;
  std::vector<uint32_t> words_;  // of the payload under way, padded to whole beats
  size_t words_sent_ = 0;
  bool ends_packet_ = false;
  SampleBeat beat_;
  sc_core::sc_event all_taken_;

  Cycle ready_from_ = 0;
  std::vector<int32_t> result_;
  StreamSignals result_signals_;
  sc_core::sc_event has_result_;
};

}  // namespace cmacsim::model
