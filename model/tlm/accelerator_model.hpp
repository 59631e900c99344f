// The transaction-level model: the RTL's bits on the RTL's cycles, with no clock.
#pragma once

#include "tlm/accelerator.hpp"
#include "tlm/pipeline.hpp"
#include "tlm/register_table.hpp"

namespace cmacsim::model {

class AcceleratorModel final : public Accelerator {
 public:
  // `frozen` is the network of a frozen build.
  AcceleratorModel(const sc_core::sc_module_name& name, const cmac::Build& build,
                   const sc_core::sc_time& clock_period, const core::Descriptor* frozen = nullptr);

  void advance_to(Cycle cycle) override {
    if (cycle <= now_) return;
    now_ = cycle;
    if (cycle >= next_event_ || streams_in_use_) catch_up();
  }
  Cycle next_event_cycle() override;
  void reset(Cycle cycle) override;
  Cycle access(Access& access, Cycle cycle) override;
  void finish(Cycle cycle) override;
  void count_phases() override { pipeline_.count_phases(); }

 private:
  // Bus side: register_access.cpp
  void declare_control();
  void declare_commands();
  void declare_memories();
  void declare_descriptor(uint32_t network);
  bool peek(uint32_t address, uint32_t& value) override;
  Cycle general_access(Access& access);
  uint32_t judge(const Register& target, const Access& access);
  uint32_t await_result();
  void refuse(Access& access, uint32_t error);
  Cycle answered() const { return now_ - 1; }  // for the handlers that follow an answer
  bool busy() const { return streaming_ || pipeline_.busy(now_); }
  uint32_t status() const {
    return cmac::field::kStatusResultReady.put(result_from_ <= now_) |
           cmac::field::kStatusCommandReady.put(!pipeline_.full()) |
           cmac::field::kStatusBusy.put(busy()) | cmac::field::kStatusError.put(errors_ != 0);
  }

  // What happens between accesses: accelerator_model.cpp
  void clear_after_reset();
  void catch_up();
  Cycle take_samples();
  Cycle send_results();
  void take_result(Cycle cycle);
  bool is_legal(uint32_t command);
  void raise_error(uint32_t bits, Cycle cycle);
  static const char* cause_of(uint32_t error);
  void drop_sample(cmac::Field error, Cycle cycle);
  Cycle interrupt_cause_from() const;
  void note_change();

  WeightSram weight_sram_;
  DescriptorRegisters descriptors_;
  Pipeline pipeline_;
  RegisterTable table_;

  Cycle next_event_ = kNever;
  Cycle result_from_ = kNever;  // RESULT_READY
  Cycle changed_at_ = 0;        // from when the last access's effects hold
  Cycle interrupt_falls_at_ = kNever;
  Cycle errors_from_ = 0;
  Cycle sample_dropped_at_ = kNever;
  uint32_t sample_dropped_for_ = 0;  // the ERRORS bit
  uint32_t errors_ = 0;
  uint32_t irq_enable_ = 0;
  uint32_t inputs_[cmac::kMaxInputs / 2] = {};
  uint32_t targets_[cmac::kMaxOutputs] = {};

  bool streaming_ = false;
  bool streams_in_use_ = false;  // their partners can change their answers, so ask them again
  Cycle next_beat_from_ = 0;
  uint32_t words_received_ = 0;
  uint32_t sample_[3 * Pipeline::kSampleWords] = {};  // with room for a padded last beat
};

}  // namespace cmacsim::model
