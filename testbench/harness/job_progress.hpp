// How much of a job is done, by an estimate of the bus accesses that each part of it takes.
#pragma once

#include <algorithm>

#include "firmware/train_and_test.hpp"

namespace cmacsim::testbench {

// The firmware reports the commands that it trains and tests with. It says nothing while it loads
// or clears the weights before them and reads them back after, so there the accesses are counted.
class JobProgress {
 public:
  JobProgress(const cmac::TrainAndTestJob& job, uint64_t weights, uint32_t bank_depth)
      : before_(job.has_initial_weights != 0 ? weights : bank_depth / kCyclesInPoll),
        commands_(kAccessesInCommand *
                  (uint64_t{job.train_rows} * (job.epochs + 1) + job.test_rows)),
        after_(weights + (job.free_run != 0 ? kAccessesInCommand * job.test_rows : 0)) {}

  void note(cmac::Milestone milestone, uint32_t value, uint64_t accesses) {
    if (milestone == cmac::Milestone::kTrainingBegins) commands_began_ = true;
    if (milestone == cmac::Milestone::kProgress) commands_done_ += kAccessesInCommand * value;
    if (milestone == cmac::Milestone::kRecallsDone) commands_ended_at_ = accesses;
  }

  double fraction_done(uint64_t accesses) const {
    const uint64_t since_commands = accesses - std::min(accesses, commands_ended_at_);
    const uint64_t done = (commands_began_ ? before_ : std::min(accesses, before_)) +
                          commands_done_ + std::min(since_commands, after_);
    // Other firmware may report more commands than the job has.
    return std::min(static_cast<double>(done) / (before_ + commands_ + after_), 1.0);
  }

 private:
  static constexpr uint64_t kAccessesInCommand = 8;
  static constexpr uint32_t kCyclesInPoll = 5;

  uint64_t before_;
  uint64_t commands_;
  uint64_t after_;
  bool commands_began_ = false;
  uint64_t commands_done_ = 0;
  uint64_t commands_ended_at_ = UINT64_MAX;
};

}  // namespace cmacsim::testbench
