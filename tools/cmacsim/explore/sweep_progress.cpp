#include "cmacsim/explore/sweep_progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace cmacsim::explore {

void SweepProgress::start(size_t points) {
  total_ = points;
  started_ = logged_ = Clock::now();
  bar_.show("Choosing levels", 0);
}

void SweepProgress::advance(double points) {
  constexpr auto kLogEvery = std::chrono::seconds(10);
  worked_ += points;
  if (worked_ == 0) return;
  const Clock::time_point now = Clock::now();
  const double done = std::min(worked_ + skipped_, total_);
  const double seconds_left =
      std::chrono::duration<double>(now - started_).count() * (total_ - done) / worked_;
  const std::string text =
      fmt::format("{:.0f}/{} points, {} left ", done, total_,
                  seconds_left < 120 ? fmt::format("{:.0f} s", seconds_left)
                                     : fmt::format("{:.0f} min", seconds_left / 60));
  bar_.show(text, done / total_);
  if (isatty(STDERR_FILENO) != 0 || now - logged_ < kLogEvery) return;
  logged_ = now;
  fmt::print(stderr, "{}\n", text);
}

}  // namespace cmacsim::explore
