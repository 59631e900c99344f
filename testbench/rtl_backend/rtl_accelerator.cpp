#include "testbench/rtl_backend/rtl_accelerator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "support/child_process.hpp"

// SystemC's library refers to this even where the program has its own main().
[[gnu::weak]] int sc_main(int, char*[]) { return 1; }

namespace cmacsim::testbench {

RtlAccelerator::RtlAccelerator(const sc_core::sc_module_name& name, const cmac::Build& build,
                               const sc_core::sc_time& clock_period, std::unique_ptr<Pins> pins)
    : Accelerator(name, build, clock_period), pins_(std::move(pins)) {
  in_.bready = in_.rready = true;
}

void RtlAccelerator::step() {
  if (!in_.rst_n) {
    for (Cycle cycle = 0; cycle < kResetCycles; ++cycle) pins_->tick({}, out_);
    in_.rst_n = true;
  }
  if (samples.get_interface() != nullptr) {
    const model::SampleBeat& beat = samples->next_beat();
    in_.sample_tvalid = beat.valid_from <= now_;
    in_.sample_tdata = beat.words;
    in_.sample_tuser = beat.user;
    in_.sample_tlast = beat.last;
  }
  in_.result_tready = results.get_interface() != nullptr && results->ready_from(now_) == now_;

  pins_->tick(in_, out_);

  if (in_.sample_tvalid && out_.sample_tready) samples->beat_taken(now_);
  if (in_.result_tready && out_.result_tvalid) {
    results->take_result(now_, out_.result_tdata, out_.result_tlast);
  }
  if (observer() != nullptr) follow_trace();
  ++now_;
  if (out_.irq_after_edge != interrupt()) set_interrupt(out_.irq_after_edge, now_);
}

void RtlAccelerator::follow_trace() {
  const auto require = [&](bool in_order) {
    if (in_order) return;
    throw std::runtime_error(
        fmt::format("in cycle {} the trace port reported a stage that no command was at", now_));
  };
  if (out_.trace_accept) operations_.push_back({out_.trace_command, now_, 0, 0, {}, {}});
  if (out_.trace_start) {
    require(started_ < operations_.size());
    operations_[started_++].started = now_;
  }
  if (out_.trace_drop) operations_.resize(started_);
  if (out_.trace_summed) {
    require(summed_ < started_);
    std::copy_n(out_.trace_sums, build().outputs, operations_[summed_++].results);
  }
  if (phase_counter_) phase_counter_->follow_moves(out_);
  if (out_.trace_end) {
    require(summed_ > 0);
    operations_.front().ended = now_;
    if (phase_counter_) operations_.front().phases = phase_counter_->take_oldest();
    observer()->on_operation(operations_.front());
    operations_.pop_front();
    --started_;
    --summed_;
  }
  if (phase_counter_) phase_counter_->count_cycle(out_);
}

RtlAccelerator::Cycle RtlAccelerator::access(model::Access& access, Cycle cycle) {
  constexpr Cycle kPatience = 2000;
  advance_to(cycle);
  if (access.write) {
    in_.awvalid = in_.wvalid = true;
    in_.awaddr = access.address;
    in_.wdata = access.data;
    in_.wstrb = access.strobes;
  } else {
    in_.arvalid = true;
    in_.araddr = access.address;
  }
  for (const Cycle limit = now_ + kPatience; now_ < limit;) {
    const bool was_handed_over = !in_.awvalid && !in_.wvalid && !in_.arvalid;
    step();
    if (out_.bvalid || out_.rvalid) {
      if (!was_handed_over || out_.bvalid != access.write || out_.rvalid == access.write) break;
      access.refused = (access.write ? out_.bresp : out_.rresp) != 0;
      if (!access.write) access.data = out_.rdata;
      return now_;
    }
    in_.awvalid &= !out_.awready;
    in_.wvalid &= !out_.wready;
    in_.arvalid &= !out_.arready;
  }
  throw std::runtime_error(fmt::format("by cycle {} the {} of {:#06x} had no proper response", now_,
                                       access.write ? "write" : "read", access.address));
}

// The RTL shows a register only to a bus access, so a copy of this process makes one.
bool RtlAccelerator::peek(uint32_t address, uint32_t& value) {
  ChildProcess copy([&](const ChildProcess::Send& send) {
    model::Access read{address, 0, false, 0xF, false};
    observe(nullptr, false);
    access(read, now_);
    if (!read.refused)
      send({Message::kFailure + 1, {reinterpret_cast<const char*>(&read.data), sizeof read.data}});
  });
  const std::optional<Message> answer = copy.receive();
  if (!answer || answer->kind == Message::kFailure) return false;
  std::memcpy(&value, answer->bytes.data(), sizeof value);
  return true;
}

void RtlAccelerator::reset(Cycle cycle) {
  advance_to(cycle);
  pins_->tick({}, out_);
  ++now_;
  if (out_.irq_after_edge != interrupt()) set_interrupt(out_.irq_after_edge, now_);
  operations_.clear();
  started_ = summed_ = 0;
  if (phase_counter_) phase_counter_.emplace();
}

void RtlAccelerator::finish(Cycle cycle) { advance_to(cycle); }

}  // namespace cmacsim::testbench
