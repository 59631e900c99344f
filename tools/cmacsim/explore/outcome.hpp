// What a sweep found, and how it is confirmed and written out.
#pragma once

#include <iosfwd>
#include <optional>
#include <vector>

#include "cmacsim/dispatch/dispatcher.hpp"
#include "cmacsim/explore/selection.hpp"
#include "support/progress.hpp"

namespace cmacsim::explore {

struct Outcome {
  std::vector<Point> points;
  Limits limits;
  bool sampled = false;
  size_t networks = 0;
  std::optional<size_t> recommended{};
  std::vector<size_t> nearest{};      // if no point meets the limits
  std::map<size_t, Json> measured{};  // by point: "synthesis" and "energy" of results.json
  std::vector<std::string> notes{};
  std::vector<std::string> failures{};
};

struct Checks {
  bool rtl = true;
  bool synthesis = true;
  bool whole_front = false;
};

// Finds the recommendation and checks it. One that synthesis, or a run on all rows, shows to miss a
// limit gives way to the next best.
void recommend(Outcome& outcome, const Checks& checks, dispatch::Dispatcher& dispatcher,
               const Progress& progress);

// The scenario that each point's `rerun` command starts from.
constexpr const char* kBaseScenario = "sweep-base.toml";

void write_points(std::ostream& out, const Outcome& outcome);
// The "explore" part of results.json.
Json outcome_json(const Outcome& outcome);
// The points, as the report takes them.
Json points_json(const Outcome& outcome);

// Sentences on which of a point's figures are confirmed, and which estimated.
std::vector<std::string> evidence_for(const Point& point);
// The limit that keeps out a more accurate design, and what the next best design trades.
std::string binding_limit(const Outcome& outcome);
std::string runner_up(const Outcome& outcome);
std::string outcome_summary(const Outcome& outcome);

}  // namespace cmacsim::explore
