// The figures of one resolved design.
#pragma once

#include "cmacsim/evaluate.hpp"
#include "cmacsim/explore/point.hpp"

namespace cmacsim::explore {

// The recall of a composite network is many commands, which only the firmware sees as one.
const testbench::Histogram& recall_latency(const Scenario& resolved,
                                           const testbench::JobResult& run);

// A design, and the short job that times it. Members throw SettingError and ToolError.
class Candidate {
 public:
  // `statistics` are those of `train`.
  Candidate(const Scenario& resolved, const Rows& train, const RowStatistics& statistics);

  // Cycles from the firmware on the model, memory, and the estimate of area and clock rate.
  Figures measure() const;
  // The largest difference between a count of cycles in `swept` and the same count on the RTL.
  double cycle_error(const Figures& swept) const;
  const core::Design& design() const { return job_.design; }

 private:
  Figures count_cycles(Backend backend) const;

  Scenario scenario_;
  testbench::Job job_;
};

}  // namespace cmacsim::explore
