// When commands start and end. This is all of the pipeline's timing; it needs no weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/hardware.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::model {

class Scheduler {
 public:
  struct Work {
    uint32_t network;
    bool learns;
    uint32_t beats;
    const uint8_t* conflicts;  // extra cycles of each beat, in the shared layout
  };

  struct Times {
    Cycle ended;     // result valid
    Cycle finished;  // the last cycle in which it counts as running
    uint32_t conflict_cycles;
  };

  explicit Scheduler(const cmac::Build& build);

  // The first cycle from `ready` on in which the next command can start. Until start() is called,
  // `ready` must not decrease.
  Cycle earliest_start(Cycle ready, uint32_t network) {
    if (shared_) return earliest_unstalled(ready);
    return std::max({ready, next_step_, network == learner_ ? 0 : written_back_});
  }

  // Between earliest_start() and start(): how long earlier commands will hold this one up.
  Cycle stalls_ahead() const { return stalled_in_all_ - stalled_before_; }

  Times start(Cycle cycle, const Work& work) {
    if (shared_) return start_with_stalls(work);
    const Cycle last_read = cycle + start_to_read_ + work.beats - 1;
    const Cycle summed = last_read + read_to_sum_;
    next_step_ = cycle + work.beats;
    if (!work.learns) return {summed + core::kQueueDelay, summed + 1, 0};
    // The next command of the same network reads each overlay just after it has been written.
    next_step_ += read_to_write_;
    written_back_ = next_step_ + work.beats - 1;
    learner_ = work.network;
    if (single_port_) next_step_ = written_back_;
    return {summed + core::kQueueDelay, last_read + read_to_write_ + work.beats, 0};
  }

 private:
  // A stall holds the whole front of the pipeline, so the shared layout counts in steps: cycles in
  // which the front moves. Step s falls in cycle s + the length of all stalls up to its own.
  struct Stall {
    Cycle step;
    uint32_t length;
  };

  Cycle earliest_unstalled(Cycle ready);
  Times start_with_stalls(const Work& work);

  bool shared_;
  bool single_port_;
  uint32_t start_to_read_;
  uint32_t read_to_sum_;
  uint32_t read_to_write_;
  Cycle next_step_ = 0;
  Cycle written_back_ = 0;
  uint32_t learner_ = 0;

  // Holds one command's beats, and those in the front of the pipeline.
  static constexpr uint32_t kStalls = 512;
  std::array<Stall, kStalls> stalls_{};
  uint32_t first_stall_ = 0;
  uint32_t end_stall_ = 0;
  Cycle stalled_before_ = 0;  // length of the stalls that have left the ring
  Cycle stalled_in_all_ = 0;
};

}  // namespace cmacsim::model
