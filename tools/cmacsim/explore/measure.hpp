// The figures of one resolved design.
#pragma once

#include "cmacsim/evaluate.hpp"
#include "cmacsim/explore/point.hpp"

namespace cmacsim::explore {

// A design, and the training rows that it is timed on. Members throw SettingError and RtlError.
class Candidate {
 public:
  // All three must outlive this. `statistics` are those of the training rows.
  Candidate(const Scenario& resolved, const Dataset& data, const RowStatistics& statistics);

  // Cycles from the firmware on the model, memory, and the estimate of area and clock rate.
  Figures measure() const;
  // The largest difference between a count of cycles in `swept` and the same count on the RTL.
  double cycle_error(const Figures& swept) const;
  const core::Design& design() const { return design_; }

 private:
  Figures count_cycles(Backend backend) const;

  const Scenario& scenario_;
  const Dataset& data_;
  ScaledNetwork network_;
  core::Design design_;
};

}  // namespace cmacsim::explore
