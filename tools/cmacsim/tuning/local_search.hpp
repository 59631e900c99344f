// Moves from the best point so far to a better one, while there is any. Every search for settings
// is this, with its own points, moves and score.
#pragma once

#include <cmath>
#include <functional>
#include <future>
#include <set>
#include <vector>

#include "core/settings.hpp"

namespace cmacsim {

struct Score {
  double cost = INFINITY;  // the least wins
  double rmse = 0;
  uint32_t epochs = 0;
  double error_rate = 0;  // of classes
};

// The outcome does not depend on the number of threads, and none outlives a call.
template <class Point>
class LocalSearch {
 public:
  using Scorer = std::function<Score(const Point&, double to_beat)>;

  // `score` is called from several threads, and throws SettingError for a point that cannot be. It
  // may cut short one that will not come under `to_beat`. A cost must fall by the share
  // `least_gain` to count.
  LocalSearch(Scorer score, double least_gain, std::function<void(size_t tried)> on_trials = {})
      : score_(std::move(score)), least_gain_(least_gain), on_trials_(std::move(on_trials)) {}

  // Scores the new points side by side, and returns whether any was better.
  bool try_all(const std::vector<Point>& points) {
    constexpr size_t kMostTrials = 200;
    const double to_beat = best_score_.cost * (1 - least_gain_);
    std::vector<std::pair<const Point*, std::future<Score>>> running;
    for (const Point& point : points) {
      if (tried_.size() >= kMostTrials || !tried_.insert(point).second) continue;
      const auto policy = running.empty() ? std::launch::deferred : std::launch::async;
      running.emplace_back(&point, std::async(policy, score_, point, to_beat));
    }
    for (auto& [point, future] : running) {
      try {
        const Score score = future.get();
        ++trials_;
        if (!(score.cost < std::min(to_beat, best_score_.cost))) continue;
        best_ = *point;
        best_score_ = score;
      } catch (const core::SettingError&) {
        if (!first_refusal_) first_refusal_ = std::current_exception();
      }
    }
    if (on_trials_) on_trials_(tried_.size());
    return best_score_.cost < to_beat;
  }

  // Repeats a move while it gains, and returns whether it ever did. `move` changes a copy of the
  // best.
  bool climb(const std::function<void(Point&)>& move, int most_repeats = 8) {
    for (int repeats = 0;; ++repeats) {
      Point next = best_;
      move(next);
      if (repeats == most_repeats || !try_all({next})) return repeats != 0;
    }
  }

  bool found() const { return std::isfinite(best_score_.cost); }
  // Throws the first refusal if no point could be scored.
  const Point& best() const {
    if (!found() && first_refusal_) std::rethrow_exception(first_refusal_);
    if (!found()) throw core::SettingError("training.rate", "every trial diverged; lower this");
    return best_;
  }
  const Score& best_score() const { return best_score_; }
  size_t trials() const { return trials_; }

 private:
  Scorer score_;
  double least_gain_;
  std::function<void(size_t)> on_trials_;
  std::set<Point> tried_;
  size_t trials_ = 0;
  Point best_{};
  Score best_score_;
  std::exception_ptr first_refusal_;
};

}  // namespace cmacsim
