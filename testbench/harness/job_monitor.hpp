// The two ends of a job's reporting: the monitor watches the firmware in a back end's process, and
// the collector makes a JobResult of the events that it sends.
#pragma once

#include <vector>

#include "testbench/harness/job_image.hpp"
#include "testbench/harness/job_progress.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench {

class JobMonitor {
 public:
  JobMonitor(Stage& stage, const JobImage& image);

  void report(cmac::Milestone milestone, uint32_t value, model::Cycle cycle);
  void recalls_took(model::Cycle cycles, uint32_t count) { add(end_to_end_, cycles, count); }
  // Throws if the firmware failed.
  void finish(cmac::Status status);

 private:
  // Latencies repeat, so the last one is kept out of the map.
  struct Tally {
    Histogram histogram;
    uint64_t cycles = 0;
    uint64_t count = 0;
  };

  static void add(Tally& tally, uint64_t cycles, uint64_t count) {
    if (cycles != tally.cycles) {
      if (tally.count != 0) tally.histogram[tally.cycles] += tally.count;
      tally.cycles = cycles;
      tally.count = 0;
    }
    tally.count += count;
  }
  void send_outputs(Channel channel, uint32_t rows);
  void send_progress();

  Stage& stage_;
  const JobImage& image_;
  const cmac::TrainAndTestJob& job_;
  JobProgress progress_;
  Tally recall_;
  Tally end_to_end_;
};

class JobCollector {
 public:
  JobCollector(const Job& job, const JobHooks& hooks) : job_(job), hooks_(hooks) {}

  void take(const Event& event);
  JobResult& result() { return result_; }
  // Zero unless the job in RAM had counts_recalls set.
  const std::array<uint32_t, 8>& counters_of_training() const { return counters_of_training_; }

 private:
  void take_note(const Event& event);
  void take_milestone(cmac::Milestone milestone, const Event& event);

  const Job& job_;
  const JobHooks& hooks_;
  JobResult result_;
  std::array<uint32_t, 8> counters_of_training_{};
  Operation operation_{};
  int32_t operation_results_[cmac::kMaxOutputs] = {};
  std::vector<int32_t> outputs_;
  model::Cycle phase_began_ = 0;
};

}  // namespace cmacsim::testbench
