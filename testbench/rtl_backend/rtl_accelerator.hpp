// The RTL behind the model's sockets. It gets every clock, idle ones included, and everything that
// it reports is read from its pins.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "testbench/rtl_backend/phase_counter.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"
#include "tlm/accelerator.hpp"

namespace cmacsim::testbench {

class RtlAccelerator final : public model::Accelerator {
 public:
  using Cycle = model::Cycle;
  // Ticks that reset takes, before cycle 0.
  static constexpr Cycle kResetCycles = 1;

  RtlAccelerator(const sc_core::sc_module_name& name, const cmac::Build& build,
                 const sc_core::sc_time& clock_period, std::unique_ptr<Pins> pins);

  void advance_to(Cycle cycle) override {
    while (now_ < cycle) step();
  }
  Cycle next_event_cycle() override { return now_ + 1; }
  void reset(Cycle cycle) override;
  Cycle access(model::Access& access, Cycle cycle) override;
  void finish(Cycle cycle) override;
  void count_phases() override { phase_counter_.emplace(); }

 private:
  bool peek(uint32_t address, uint32_t& value) override;
  void step();
  void follow_trace();

  std::unique_ptr<Pins> pins_;
  InputPins in_{};
  OutputPins out_{};
  // Operations from acceptance to their end, and how many of them have got how far.
  std::deque<model::OperationTrace> operations_;
  size_t started_ = 0;
  size_t summed_ = 0;
  std::optional<PhaseCounter> phase_counter_;
};

}  // namespace cmacsim::testbench
