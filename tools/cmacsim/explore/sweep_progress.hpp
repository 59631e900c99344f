#pragma once

#include <chrono>

#include "support/progress.hpp"

namespace cmacsim::explore {

// Points done and time left: on the bar, or as a line now and then if standard error is a log.
class SweepProgress {
 public:
  explicit SweepProgress(ProgressBar& bar) : bar_(bar) {}

  void start(size_t points);
  void advance(double points);
  // For work that took no time, and so says nothing about the time left.
  void skip(double points) { skipped_ += points; }

 private:
  using Clock = std::chrono::steady_clock;

  ProgressBar& bar_;
  double total_ = 1;
  double worked_ = 0;
  double skipped_ = 0;
  Clock::time_point started_;
  Clock::time_point logged_;
};

}  // namespace cmacsim::explore
