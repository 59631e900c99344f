#include "tlm/scheduler.hpp"

namespace cmacsim::model {

Scheduler::Scheduler(const cmac::Build& build)
    : shared_(build.shared),
      stalls_front_(build.shared || build.overlap),
      single_port_(build.single_port),
      start_to_read_(build.front_cycles()),
      read_to_sum_(build.sram_cycles() + build.sum_cycles()),
      read_to_write_(build.update_cycles()),
      sum_to_result_(build.result_stages),
      interval_(build.start_interval()),
      hazard_unit_(build) {}

Cycle Scheduler::earliest_unstalled(Cycle ready) {
  for (;; ++first_stall_) {
    const Cycle step = std::max(next_step_ + stalled_before_, ready) - stalled_before_;
    const Stall& stall = stalls_[first_stall_ % kStalls];
    if (first_stall_ == end_stall_ || stall.step > step) {
      next_step_ = step;
      return step + stalled_before_;
    }
    next_step_ = std::max(next_step_, stall.step);
    stalled_before_ += stall.length;
  }
}

Cycle Scheduler::cycle_of(Cycle step) const {
  Cycle cycle = step + stalled_before_;
  for (uint32_t i = first_stall_; i != end_stall_ && stalls_[i % kStalls].step <= step; ++i) {
    cycle += stalls_[i % kStalls].length;
  }
  return cycle;
}

inline void Scheduler::add_stall(Cycle step, uint32_t length) {
  stalls_[end_stall_ % kStalls] = {step, length};
  end_stall_ += length != 0;
  stalled_in_all_ += length;
}

Scheduler::Times Scheduler::start_with_stalls(Cycle cycle, const Work& work) {
  if (!shared_) earliest_unstalled(cycle);  // it may have waited for another network
  const Cycle step = next_step_;
  const Cycle first_read = step + start_to_read_;
  const Cycle last_step = first_read + work.beats - 1;
  const Cycle stalled_earlier = stalled_in_all_;
  if (shared_) {
    for (uint32_t beat = 0; beat < work.beats; ++beat)
      add_stall(first_read + beat, work.conflicts[beat]);
  } else if (uint32_t waits[cmac::kMaxOverlays]; hazard_unit_.find_waits(
                 work.words, work.overlays, work.beats, first_read + stalled_earlier, waits)) {
    for (uint32_t beat = 0; beat < work.beats; ++beat) add_stall(first_read + beat, waits[beat]);
  }
  const uint32_t read_stalls = stalled_in_all_ - stalled_earlier;
  // A shared write-back meets the same conflicts as the read, and holds the front throughout.
  const uint32_t write_stalls = work.learns && shared_ ? read_stalls : 0;
  const uint32_t write_cycles = work.learns ? work.beats + write_stalls : 0;
  const Cycle last_read = last_step + stalled_in_all_;
  Cycle distance = work.beats;
  if (work.learns && shared_) {
    add_stall(last_step + read_to_write_, write_cycles);
    distance += read_to_write_;
  } else if (work.learns) {
    hazard_unit_.add_learner(work.words, work.overlays, work.beats, last_read + read_to_write_);
    note_learner(step, work);
  }
  next_step_ = step + std::max(distance, interval_);

  Times times = times_after(last_read, write_cycles);
  times.held = stalled_earlier - stalled_before_;
  times.read_stalls = read_stalls;
  times.write_stalls = write_stalls;
  return times;
}

}  // namespace cmacsim::model
