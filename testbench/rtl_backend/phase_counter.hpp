// Counts each command's cycles in each phase, from the RTL's trace pins alone.
#pragma once

#include <deque>

#include "testbench/rtl_backend/verilated/pins.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::testbench {

class PhaseCounter {
 public:
  // In this order, in each cycle.
  void follow_moves(const OutputPins& pins);
  model::PhaseCycles take_oldest();  // only with trace_end
  void count_cycle(const OutputPins& pins);

 private:
  struct Command {
    model::Phase place = model::Phase::kCommandQueue;
    bool in_front = false;  // in the stages that a conflict or a write-back holds
    model::PhaseCycles phases{};
  };

  std::deque<Command> commands_;
};

}  // namespace cmacsim::testbench
