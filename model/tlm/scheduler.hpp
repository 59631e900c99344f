// When commands start and end. This is all of the pipeline's timing; it needs no weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/hardware.hpp"
#include "tlm/hazard_unit.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::model {

class Scheduler {
 public:
  struct Work {
    uint32_t network;
    bool learns;
    uint32_t beats;
    uint32_t overlays;
    const int32_t* words;      // that they address
    const uint8_t* conflicts;  // extra cycles of each beat, in the shared layout
  };

  struct Times {
    Cycle ended;        // result valid
    Cycle finished;     // the last cycle in which it counts as running
    uint32_t held = 0;  // by the stalls of earlier commands
    uint32_t read_stalls = 0;
    uint32_t write_stalls = 0;
  };

  explicit Scheduler(const cmac::Build& build);

  // The first cycle from `ready` on in which the next command can start. Until start() is called,
  // `ready` must not decrease.
  Cycle earliest_start(Cycle ready, uint32_t network) {
    const Cycle drained = network == learner_ ? 0 : written_back_;
    if (!stalls_front_) return std::max({ready, next_step_, drained});
    const Cycle cycle = earliest_unstalled(ready);
    return drained <= next_step_ ? cycle : cycle_of(drained);
  }

  Times start(Cycle cycle, const Work& work) {
    if (stalls_front_) return start_with_stalls(cycle, work);
    const Cycle last_read = cycle + start_to_read_ + work.beats - 1;
    Cycle distance = work.beats;
    if (work.learns) {
      // The next command of the same network reads each overlay just after it has been written.
      note_learner(cycle, work);
      distance = single_port_ ? written_back_ - cycle : distance + read_to_write_;
    }
    next_step_ = cycle + std::max(distance, interval_);
    return times_after(last_read, work.learns ? work.beats : 0);
  }

 private:
  // A stall holds the whole front of the pipeline, so a build that has them counts in steps: cycles
  // in which the front moves. Step s falls in cycle s + the length of all stalls up to its own.
  struct Stall {
    Cycle step;
    uint32_t length;
  };

  Cycle earliest_unstalled(Cycle ready);
  Cycle cycle_of(Cycle step) const;
  void add_stall(Cycle step, uint32_t length);
  Times start_with_stalls(Cycle cycle, const Work& work);

  void note_learner(Cycle step, const Work& work) {
    written_back_ = step + 2 * work.beats + read_to_write_ - 1;
    learner_ = work.network;
  }
  Times times_after(Cycle last_read, uint32_t write_cycles) const {
    const Cycle summed = last_read + read_to_sum_;
    return {summed + sum_to_result_,
            write_cycles == 0 ? summed + 1 : last_read + read_to_write_ + write_cycles};
  }

  bool shared_;
  bool stalls_front_;
  bool single_port_;
  uint32_t start_to_read_;
  uint32_t read_to_sum_;
  uint32_t read_to_write_;
  uint32_t sum_to_result_;
  Cycle interval_;
  HazardUnit hazard_unit_;
  Cycle next_step_ = 0;
  Cycle written_back_ = 0;  // the step from which another network can start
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
