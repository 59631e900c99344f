// The accelerator's SystemC face, which the model and the RTL back end share.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <deque>
#include <systemc>
#include <tlm>
#include <utility>

#include "tlm/clock.hpp"
#include "tlm/stream.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::model {

class Accelerator : public sc_core::sc_module {
 public:
  template <class Interface>
  using OptionalPort = sc_core::sc_port<Interface, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

  // Takes 4-byte reads and writes. An access starts at the next clock edge, or when the one before
  // it has ended, and its duration is added to the delay.
  tlm_utils::simple_target_socket<Accelerator> socket{"socket"};
  // With any of these bound, the accelerator keeps up with kernel time by itself. An initiator that
  // runs ahead of that uses the three calls below.
  OptionalPort<sc_core::sc_signal_inout_if<bool>> irq{"irq"};
  OptionalPort<SampleSource> samples{"samples"};
  OptionalPort<ResultSink> results{"results"};
  // Active low. It resets every cycle that starts while it is low, and at least one.
  OptionalPort<sc_core::sc_signal_in_if<bool>> reset_n{"reset_n"};

  // Makes everything before `cycle` happen.
  virtual void advance_to(Cycle cycle) = 0;
  // Unless there is an access first, neither the interrupt nor a stream's partner sees a change
  // before advance_to() reaches this cycle.
  virtual Cycle next_event_cycle() = 0;
  // Everything before this cycle has happened.
  Cycle now() const { return now_; }
  // The interrupt's level in the cycle reached.
  bool interrupt() const { return interrupt_; }

  // For a platform that makes those calls whenever it looks at the streams: it saves the
  // kernel's wake-ups. Call it before the simulation starts.
  void leave_time_to_initiator() { initiator_keeps_time_ = true; }

  // Each refused access or dropped sample is a warning of this type, with its address and cause.
  static constexpr const char* kRefusalReport = "/cmacsim/refusal";
  // Unlike an action of SC_DO_NOTHING, this also saves the time to word them.
  void silence_refusals() { reports_refusals_ = false; }

  // Holds `rst_ni` low in this one cycle. With KEEP_WEIGHTS, a command that is being learned then
  // leaves all of its update on the model, and on the RTL only what it has written.
  virtual void reset(Cycle cycle) = 0;
  // Ends the trace at `cycle`.
  virtual void finish(Cycle cycle) = 0;
  void observe(Observer* observer, bool with_accesses = true) {
    observer_ = observer;
    observes_accesses_ = observer != nullptr && with_accesses;
  }
  // Takes the present observer's place, and returns it.
  Observer* interpose(Observer* observer) { return std::exchange(observer_, observer); }
  Observer* observer() const { return observer_; }
  // Fills in each operation's phases. Call it before the simulation starts.
  virtual void count_phases() = 0;
  // For a stream's partner to call after it has changed its answers.
  void reschedule();

  // Runs an access that is offered from `cycle` on, and returns the cycle after its response.
  virtual Cycle access(Access& access, Cycle cycle) = 0;
  // Puts the accesses so far before time 0. Call it before anything is bound.
  void begin_time_now() { clock_.set_origin(now_); }

  const cmac::Build& build() const { return build_; }
  const Clock& clock() const { return clock_; }

 protected:
  SC_HAS_PROCESS(Accelerator);
  Accelerator(const sc_core::sc_module_name& name, const cmac::Build& build,
              const sc_core::sc_time& clock_period);

  // Reads a register with no effect and in no time, where the back end can.
  virtual bool peek(uint32_t address, uint32_t& value) = 0;

  void set_interrupt(bool level, Cycle from);
  bool reports_refusals() const { return reports_refusals_; }
  void report_refusal(const std::string& what, Cycle cycle, const char* cause) const;

  Cycle now_ = 0;

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);
  void turn_away(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay,
                 tlm::tlm_response_status status, const char* cause) const;
  tlm::tlm_response_status refusal(const Access& access) const;
  void end_of_elaboration() override;
  void follow_kernel_time();
  void follow_reset();

  cmac::Build build_;
  Clock clock_;
  Observer* observer_ = nullptr;
  bool observes_accesses_ = false;
  bool reports_refusals_ = true;
  bool interrupt_ = false;
  bool initiator_keeps_time_ = false;
  bool follows_kernel_ = false;
  bool in_reset_ = false;
  sc_core::sc_event wake_;
  // Edges that accesses ahead of kernel time have produced, and `irq` has yet to show.
  std::deque<Cycle> edges_;
};

}  // namespace cmacsim::model
