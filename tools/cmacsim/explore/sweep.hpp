// Turns points into requests, and answers into the points' figures.
#pragma once

#include <optional>
#include <vector>

#include "cmacsim/dispatch/dispatcher.hpp"
#include "cmacsim/explore/journal.hpp"
#include "cmacsim/explore/point.hpp"
#include "cmacsim/explore/sweep_progress.hpp"

namespace cmacsim::explore {

struct Proposal {
  Point point;
  std::optional<size_t> parent{};  // a point whose chosen settings the network starts from
};

class Sweep {
 public:
  // `chooses_levels`: the scenario neither gives nor sweeps them.
  Sweep(dispatch::Dispatcher& dispatcher, Journal& journal, SweepProgress& progress,
        bool chooses_levels)
      : dispatcher_(dispatcher),
        journal_(journal),
        progress_(progress),
        chooses_levels_(chooses_levels) {}

  // Trains the networks that are new, and times every point. Less is spent on a network whose
  // validation RMSE is well over `to_beat`; with none, that is the least of the anchors'.
  void add(const std::vector<Proposal>& proposals, std::optional<double> to_beat);

  std::vector<Point>& points() { return points_; }
  size_t network_count() const { return networks_.size(); }
  size_t resumed_answers() const { return resumed_answers_; }

 private:
  // `shares` say how many points' worth of progress each request is.
  std::vector<Json> ask(const std::vector<Json>& requests, const std::vector<double>& shares);
  void tune_anchors(const std::vector<const Proposal*>& proposals);
  double least_of_anchors() const;
  void train(const std::vector<Proposal>& proposals, std::optional<double> to_beat);
  void time(size_t first_point);

  dispatch::Dispatcher& dispatcher_;
  Journal& journal_;
  SweepProgress& progress_;
  bool chooses_levels_;
  std::map<Settings, Point> anchors_;  // fully tuned, for the networks of their family
  std::map<Settings, Point> networks_;
  std::vector<Point> points_;
  size_t resumed_answers_ = 0;
};

}  // namespace cmacsim::explore
