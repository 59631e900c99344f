// AXI4-Stream without a clock. Each side tells from which cycle it is valid or ready, and the
// accelerator reports the cycle in which both were. A source or sink that changes its answers for
// any other reason must first bring the accelerator up to that cycle with advance_to().
#pragma once

#include <systemc>

#include "tlm/trace.hpp"

namespace cmacsim::model {

struct SampleBeat {
  Cycle valid_from = kNever;
  const uint32_t* words = nullptr;  // STREAM_WORDS of them
  uint32_t user = 0;
  bool last = false;
};

class SampleSource : public virtual sc_core::sc_interface {
 public:
  virtual const SampleBeat& next_beat() = 0;
  virtual void beat_taken(Cycle cycle) = 0;
};

class ResultSink : public virtual sc_core::sc_interface {
 public:
  // The first cycle from `cycle` on in which TREADY is high, or kNever.
  virtual Cycle ready_from(Cycle cycle) = 0;
  virtual void take_result(Cycle cycle, const int32_t* outputs, bool last) = 0;
};

}  // namespace cmacsim::model
