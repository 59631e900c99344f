#include "cmacsim/explore/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cmacsim::explore {
namespace {

bool meets(const Point& point, const Limits& limits) {
  return point.ok() && excess(point, limits) <= 1;
}

double least_error(const std::vector<Point>& points, const Limits& limits) {
  double least = INFINITY;
  for (const Point& point : points) {
    if (meets(point, limits)) least = std::min(least, point[figure::kError]);
  }
  return least;
}

// Whoever sets a limit on error has said how much accuracy is enough.
double enough_accuracy(const std::vector<Point>& points, const Limits& limits) {
  return limits.count(figure::kError) != 0 ? limits.at(figure::kError)
                                           : least_error(points, limits) * (1 + kErrorTolerance);
}

}  // namespace

std::string compared_latency(const std::vector<Point>& points) {
  const auto is_composite = [](const Point& point) { return point.has(figure::kComposite); };
  return std::any_of(points.begin(), points.end(), is_composite) ? figure::kEndToEndNs
                                                                 : figure::kWorstNs;
}

std::vector<std::string> objectives(const Limits& limits, const std::string& latency) {
  std::vector<std::string> names = {figure::kError, latency, figure::kMemory, figure::kLogicCells};
  for (const auto& [name, most] : limits) {
    const bool is_unlike =
        latency != figure::kWorstNs && (name == figure::kWorstNs || name == figure::kWorstCycles);
    if (!is_unlike && std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
  }
  return names;
}

void mark_front(std::vector<Point>& points, const Limits& limits) {
  using Scores = std::vector<double>;
  const std::vector<std::string> names = objectives(limits, compared_latency(points));
  std::map<Scores, std::vector<Point*>> by_scores;
  for (Point& point : points) {
    point.pareto = false;
    if (!point.ok()) continue;
    Scores scores(names.size());
    std::transform(names.begin(), names.end(), scores.begin(),
                   [&](const std::string& name) { return point[name]; });
    by_scores[scores].push_back(&point);
  }
  // In this order, only an earlier point can beat a later one.
  std::vector<const Scores*> front;
  for (const auto& entry : by_scores) {
    const auto beats_it = [&](const Scores* other) {
      return std::equal(other->begin(), other->end(), entry.first.begin(), std::less_equal());
    };
    if (std::any_of(front.begin(), front.end(), beats_it)) continue;
    front.push_back(&entry.first);
    for (Point* point : entry.second) point->pareto = true;
  }
}

double limited_figure(const Point& point, const std::string& name) {
  if (point.has("synthesis_" + name)) return point["synthesis_" + name];
  double value = point[name];
  if (point.has(figure::kWorstOfAllRows)) {
    const double worst = std::max(point[figure::kWorstOfAllRows], point[figure::kWorstCycles]);
    if (name == figure::kWorstCycles) return worst;
    if (name == figure::kWorstNs) value *= worst / point[figure::kWorstCycles];
  }
  const bool is_time = name == figure::kWorstNs || name == figure::kNsPerRecall;
  if (!is_time || !point.has(figure::kSynthesisFmax)) return value;
  // A clock that is slower than the estimate was the user's choice, and stays.
  const double clock = point[figure::kClock];
  const double fmax = point[figure::kSynthesisFmax];
  return value * clock / (clock < point[figure::kFmax] ? std::min(clock, fmax) : fmax);
}

double excess(const Point& point, const Limits& limits) {
  double largest = 0;
  for (const auto& [name, most] : limits) {
    largest = std::max(largest, limited_figure(point, name) / most);
  }
  return largest;
}

std::vector<size_t> ranking(const std::vector<Point>& points, const Limits& limits) {
  const double enough = enough_accuracy(points, limits);
  const std::string latency = compared_latency(points);
  std::vector<std::tuple<double, double, double, double, bool, double, double, size_t>> keys;
  for (size_t index = 0; index < points.size(); ++index) {
    const Point& point = points[index];
    if (!point.ok()) continue;
    const double error = point[figure::kError];
    const double cost = point[figure::kLogicCells] * point[figure::kMemory] * point[latency];
    keys.emplace_back(std::max(excess(point, limits), 1.0), std::max(error, enough), cost, error,
                      !point.pareto, point[figure::kNsPerRecall], point[figure::kCyclesPerTrain],
                      index);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<size_t> order(keys.size());
  std::transform(keys.begin(), keys.end(), order.begin(),
                 [](const auto& key) { return std::get<size_t>(key); });
  return order;
}

std::string reason_for(const Point& recommended, const std::vector<Point>& points,
                       const Limits& limits) {
  const double enough = enough_accuracy(points, limits);
  size_t meeting = 0;
  size_t accurate = 0;
  for (const Point& point : points) {
    meeting += meets(point, limits);
    accurate += meets(point, limits) && point[figure::kError] <= enough;
  }
  const std::string cheapest =
      fmt::format("the least product of logic cells, memory and worst latency{}",
                  compared_latency(points) == figure::kWorstNs ? "" : " from end to end");
  const std::string field = limits.empty()
                                ? fmt::format("{} designs", meeting)
                                : fmt::format("{} designs that meet the limits", meeting);
  if (meeting == 1) return "It is the only design that can be built and meets the limits.";
  if (limits.count(figure::kError) != 0)
    return fmt::format("Of the {}, it has {}.", field, cheapest);
  if (accurate == 1) {
    return fmt::format("Of the {}, it has the least validation error, {:.4g}.", field,
                       recommended[figure::kError]);
  }
  return fmt::format(
      "Of the {}, {} come within {:g}% of the least validation error, {:.4g}. Of those, it has {}.",
      field, accurate, 100 * kErrorTolerance, least_error(points, limits), cheapest);
}

std::string missed_limits(const Point& point, const Limits& limits) {
  std::vector<std::string> misses;
  for (const auto& [key, name] : kLimitedFigures) {
    if (limits.count(name) == 0 || limited_figure(point, name) <= limits.at(name)) continue;
    misses.push_back(
        fmt::format("{} is {:.5g}, over {:g}", key, limited_figure(point, name), limits.at(name)));
  }
  return fmt::to_string(fmt::join(misses, "; "));
}

}  // namespace cmacsim::explore
