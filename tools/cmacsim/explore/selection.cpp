#include "cmacsim/explore/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

bool meets(const Point& point, const Limits& limits) {
  return point.ok() && excess(point, limits) <= 1;
}

double least_error(const std::vector<Point>& points, const Limits& limits) {
  double least = INFINITY;
  for (const Point& point : points) {
    if (meets(point, limits)) least = std::min(least, error_of(point));
  }
  return least;
}

// Whoever sets a limit on error has said how much accuracy is enough.
double enough_accuracy(const std::vector<Point>& points, const Limits& limits) {
  return limit_on_error(limits).value_or(least_error(points, limits) * (1 + kErrorTolerance));
}

bool suits_target(const Point& point) { return point.ok() && point[figure::kStrain] <= 1; }

double cycles_at_worst(const Point& point, const std::string& name) {
  const std::string of_all_rows = name + "_all_rows";
  return std::max(point[name], point.has(of_all_rows) ? point[of_all_rows] : 0);
}

// Latency, memory and area.
std::vector<std::string> cost_figures(const std::vector<Point>& points, const Limits& limits) {
  std::vector<std::string> names = objectives(points, limits);
  const auto is_no_area = [](const std::string& name) {
    return name != figure::kLogicCells && name != figure::kArea;
  };
  names.erase(std::remove_if(names.begin() + 3, names.end(), is_no_area), names.end());
  return {names.begin() + 1, names.end()};
}

}  // namespace

std::optional<double> limit_on_error(const Limits& limits) {
  for (const char* name : {figure::kErrorRate, figure::kError}) {
    if (limits.count(name) != 0) return limits.at(name);
  }
  return {};
}

std::vector<std::string> objectives(const std::vector<Point>& points, const Limits& limits) {
  const auto all_have = [&](const char* name) {
    const auto lacks = [&](const Point& point) { return suits_target(point) && !point.has(name); };
    return std::none_of(points.begin(), points.end(), lacks);
  };
  const auto any_has = [&](const char* name) {
    return std::any_of(points.begin(), points.end(),
                       [&](const Point& point) { return point.has(name); });
  };
  const bool has_composite = any_has(figure::kComposite);
  const char* time = has_composite || limits.count(figure::kEndToEndNs) != 0 ? figure::kEndToEndNs
                                                                             : figure::kWorstNs;
  std::vector<std::string> names = {
      any_has(figure::kErrorRate) && all_have(figure::kErrorRate) ? figure::kErrorRate
                                                                  : figure::kError,
      any_has(time) && all_have(time) ? time : figure::kCyclesOfTime.at(time), figure::kMemory};
  // A sweep over FPGAs and standard cells has no common measure of area.
  for (const char* area : {figure::kLogicCells, figure::kArea}) {
    if (any_has(area) && all_have(area)) names.emplace_back(area);
  }
  for (const auto& [name, most] : limits) {
    const bool is_unlike =
        has_composite && (name == figure::kWorstNs || name == figure::kWorstCycles);
    if (!is_unlike && all_have(name.c_str()) && std::count(names.begin(), names.end(), name) == 0)
      names.push_back(name);
  }
  return names;
}

void mark_front(std::vector<Point>& points, const Limits& limits) {
  using Scores = std::vector<double>;
  const std::vector<std::string> names = objectives(points, limits);
  std::map<Scores, std::vector<Point*>> by_scores;
  for (Point& point : points) {
    point.pareto = false;
    if (!suits_target(point)) continue;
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
  if (point.has(figure::kMeasured + name)) return point[figure::kMeasured + name];
  if (const auto cycles = figure::kCyclesOfTime.find(name); cycles != figure::kCyclesOfTime.end()) {
    const double clock = limited_figure(point, figure::kClock);
    return std::isinf(clock) ? clock : 1000 * cycles_at_worst(point, cycles->second) / clock;
  }
  return point.has(name) ? cycles_at_worst(point, name) : INFINITY;
}

double excess(const Point& point, const Limits& limits) {
  const double strain = limited_figure(point, figure::kStrain);
  double largest = strain;
  for (const auto& [name, most] : limits) {
    const double ratio = limited_figure(point, name) / most;
    // A design that is too large has no clock, and may be near to fitting all the same.
    if (strain <= 1 || std::isfinite(ratio)) largest = std::max(largest, ratio);
  }
  return largest;
}

std::vector<size_t> ranking(const std::vector<Point>& points, const Limits& limits) {
  const double enough = enough_accuracy(points, limits);
  const std::vector<std::string> costs = cost_figures(points, limits);
  std::vector<std::tuple<double, double, double, double, bool, double, double, double, size_t>>
      keys;
  for (size_t index = 0; index < points.size(); ++index) {
    const Point& point = points[index];
    if (!point.ok()) continue;
    const double error = error_of(point);
    double cost = 1;
    for (const std::string& name : costs) cost *= point.has(name) ? point[name] : 1;
    keys.emplace_back(std::max(excess(point, limits), 1.0), std::max(error, enough), cost, error,
                      !point.pareto, point[figure::kEndToEndCycles],
                      point[figure::kCyclesPerRecall], point[figure::kCyclesPerTrain], index);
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
    accurate += meets(point, limits) && error_of(point) <= enough;
  }
  const std::string cheapest = fmt::format(
      "the least product of {}, memory and worst latency{}",
      recommended.has(figure::kArea) ? "area" : "logic cells",
      starts_with(cost_figures(points, limits)[0], "end_to_end") ? " from end to end" : "");
  const bool all_count = limits.empty() && recommended[figure::kStrain] == 0;
  const std::string field = fmt::format("{} designs{}", meeting,
                                        all_count        ? ""
                                        : limits.empty() ? " that fit"
                                                         : " that meet the limits");
  if (meeting == 1) return "It is the only design that can be built and meets the limits.";
  if (limit_on_error(limits) || !has_error(recommended))
    return fmt::format("Of the {}, it has {}.", field, cheapest);
  if (accurate == 1) {
    return fmt::format("Of the {}, it has the least validation error, {:.4g}.", field,
                       error_of(recommended));
  }
  return fmt::format(
      "Of the {}, {} come within {:g}% of the least validation error, {:.4g}. Of those, it has {}.",
      field, accurate, 100 * kErrorTolerance, least_error(points, limits), cheapest);
}

std::string missed_limits(const Point& point, const Limits& limits) {
  std::vector<std::string> misses;
  if (!point.reason.empty()) misses.push_back(point.reason);
  for (const auto& [key, name] : kLimitedFigures) {
    if (limits.count(name) == 0 || limited_figure(point, name) <= limits.at(name)) continue;
    if (const double value = limited_figure(point, name); std::isfinite(value)) {
      misses.push_back(fmt::format("{} is {:.5g}, over {:g}", key, value, limits.at(name)));
    } else if (point.reason.empty()) {
      misses.push_back(key + " is not known on its target");
    }
  }
  return fmt::to_string(fmt::join(misses, "; "));
}

}  // namespace cmacsim::explore
