#include "tlm/scheduler.hpp"

#include "tlm/weight_sram.hpp"

namespace cmacsim::model {

Scheduler::Scheduler(const cmac::Build& build)
    : shared_(build.shared),
      single_port_(build.single_port),
      start_to_read_(core::Quantiser::depth(build) + core::AddressGenerator::kDepth +
                     core::HashUnit::kDepth),
      read_to_sum_(WeightSram::depth(build) +
                   core::Network::summing_depth(build.lanes, build.basis)),
      read_to_write_(read_to_sum_ + core::Network::kUpdateDepth) {}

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

Scheduler::Times Scheduler::start_with_stalls(const Work& work) {
  const Cycle first_read = next_step_ + start_to_read_;
  uint32_t conflicts = 0;
  for (uint32_t beat = 0; beat < work.beats; ++beat) {
    stalls_[end_stall_ % kStalls] = {first_read + beat, work.conflicts[beat]};
    end_stall_ += work.conflicts[beat] != 0;
    conflicts += work.conflicts[beat];
  }
  stalled_in_all_ += conflicts;
  const Cycle last_step = first_read + work.beats - 1;
  const Cycle last_read = last_step + stalled_in_all_;
  const Cycle summed = last_read + read_to_sum_;
  next_step_ += work.beats;
  if (!work.learns) return {summed + core::kQueueDelay, summed + 1, conflicts};

  // The write-back meets the same conflicts as the read, and holds the front throughout.
  const uint32_t write_cycles = work.beats + conflicts;
  stalls_[end_stall_++ % kStalls] = {last_step + read_to_write_, write_cycles};
  stalled_in_all_ += write_cycles;
  next_step_ += read_to_write_;
  return {summed + core::kQueueDelay, last_read + read_to_write_ + write_cycles, 2 * conflicts};
}

}  // namespace cmacsim::model
