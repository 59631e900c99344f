#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <cmath>

#include "cmacsim/explore/outcome.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

std::string area_text(const Point& point, const std::string& prefix = "") {
  if (point.has(figure::kArea))
    return fmt::format("{:.3g} mm2", point[prefix + figure::kArea] / 1e6);
  return fmt::format("{} logic cells and {} RAM blocks", point[prefix + figure::kLogicCells],
                     point[prefix + figure::kRamBlocks]);
}

std::string validation_text(const Point& point, const char* between = "") {
  return point.has(figure::kErrorRate)
             ? fmt::format("validation accuracy {}{:.1f}%", between, 100 * (1 - error_of(point)))
             : fmt::format("validation RMSE {}{:.4g}", between, error_of(point));
}

std::string figures_line(const Point& point) {
  std::string time;
  if (const double clock = limited_figure(point, figure::kClock); std::isfinite(clock)) {
    const char* source = point.has(figure::kUsersClock)      ? "your"
                         : point.has(figure::kSynthesisFmax) ? "its"
                                                             : "an estimated";
    time = fmt::format(" ({:.0f} ns at {} {:g} MHz)", limited_figure(point, figure::kWorstNs),
                       source, clock);
  }
  return fmt::format("{}worst latency {} cycles{}, {:.4g} KiB, {}",
                     has_error(point) ? validation_text(point) + ", " : "",
                     limited_figure(point, figure::kWorstCycles), time, point[figure::kMemory],
                     area_text(point, is_synthesised(point) ? figure::kMeasured : ""));
}

std::string settings_lines(const Settings& settings) {
  std::map<std::string, std::vector<std::string>> sections;
  for (auto [key, value] : settings) {
    value.erase(std::remove(value.begin(), value.end(), '"'), value.end());
    const size_t dot = key.find('.');
    sections[key.substr(0, dot)].push_back(key.substr(dot + 1) + "=" + value);
  }
  std::string text;
  for (const auto& [section, keys] : sections) {
    text += labelled("", fmt::format("[{}] {}", section, fmt::join(keys, " ")));
  }
  return text;
}

// How many points have the status, and the commonest reason.
std::string unbuilt_line(const std::vector<Point>& points, Status status, const char* label) {
  std::map<std::string, size_t> reasons;
  size_t count = 0;
  for (const Point& point : points) {
    if (point.status != status) continue;
    ++reasons[point.reason];
    ++count;
  }
  const auto commonest = std::max_element(reasons.begin(), reasons.end(),
                                          [](auto& a, auto& b) { return a.second < b.second; });
  if (count == 0) return "";
  return labelled(label, fmt::format("{} of the points, listed in points.csv. For {}: {}", count,
                                     commonest->second, commonest->first));
}

}  // namespace

std::vector<std::string> evidence_for(const Point& point) {
  std::vector<std::string> lines;
  lines.push_back(point.has(figure::kCycleError)
                      ? fmt::format("Cycles: run again on the RTL, with an error of {} cycles.",
                                    point[figure::kCycleError])
                      : "Cycles: from the model, not run on the RTL.");
  lines.push_back(is_synthesised(point)
                      ? fmt::format("Area: confirmed by synthesis, {} (estimated: {}).",
                                    area_text(point, figure::kMeasured), area_text(point))
                      : fmt::format("Area: estimated, {}.", area_text(point)));
  const std::string guess =
      point.has(figure::kFmax) ? fmt::format("{:.1f}", point[figure::kFmax]) : "none";
  if (point.has(figure::kSynthesisFmax)) {
    lines.push_back(fmt::format("Clock: confirmed by {}, {:.1f} MHz (estimated: {}).",
                                point.has(figure::kArea) ? "static timing" : "place and route",
                                point[figure::kSynthesisFmax], guess));
  } else if (point.has(figure::kFmax) && !point.has(figure::kUsersClock)) {
    lines.push_back(
        fmt::format("Clock: estimated, {} MHz; times are at {:g}, which leaves a margin.", guess,
                    point[figure::kClock]));
  } else {
    lines.push_back(point.has(figure::kFmax)
                        ? fmt::format("Clock: estimated, {} MHz.", guess)
                        : "Clock: not known, as the design is not placed on a part.");
  }
  if (const char* name = figure::kRecallEnergy; point.has(figure::kMeasured + name)) {
    lines.push_back(
        fmt::format("Energy: confirmed on the gates, {:.3g} nJ a recall (estimated: {:.3g}).",
                    point[figure::kMeasured + name], point[name]));
  } else if (point.has(name)) {
    lines.push_back(fmt::format("Energy: estimated, {:.3g} nJ a recall.", point[name]));
  }
  return lines;
}

std::string binding_limit(const Outcome& outcome) {
  const Point& best = outcome.points[outcome.recommended.value()];
  if (!has_error(best)) return "With no error to weigh, the limits only keep out designs.";
  const double error = error_of(best);
  if (const auto limit = limit_on_error(outcome.limits))
    return fmt::format("limits.{}: the design has {:.0f}% of it.",
                       best.has(figure::kErrorRate) ? "error_rate" : "rmse", 100 * error / *limit);
  // Those that miss a limit are ranked by how far.
  for (const size_t index : ranking(outcome.points, outcome.limits)) {
    const Point& point = outcome.points[index];
    if (error_of(point) * (1 + kErrorTolerance) >= error) continue;
    return fmt::format("Point {} would have a {}, but {}.", index + 1,
                       validation_text(point, "of "), missed_limits(point, outcome.limits));
  }
  return "No limit: none keeps out a design that is clearly more accurate.";
}

std::string runner_up(const Outcome& outcome) {
  constexpr double kLeastChange = 0.005;
  const Point& best = outcome.points[outcome.recommended.value()];
  for (const size_t index : ranking(outcome.points, outcome.limits)) {
    const Point& point = outcome.points[index];
    if (excess(point, outcome.limits) > 1) break;
    if (!point.pareto) continue;
    std::vector<std::string> trades;
    for (const std::string& name : objectives(outcome.points, outcome.limits)) {
      const double change = best[name] == 0 ? 0 : point[name] / best[name] - 1;
      if (std::abs(change) >= kLeastChange)
        trades.push_back(fmt::format("{} {:+.0f}%", name, 100 * change));
    }
    if (trades.empty()) continue;
    std::vector<std::string> changes;
    const Settings own = best.network + best.architecture;
    for (const auto& [key, value] : point.network + point.architecture) {
      if (own.count(key) == 0 || own.at(key) != value)
        changes.push_back(key + "=" + boost::erase_all_copy(value, "\""));
    }
    return fmt::format("Point {} ({}): {}.", index + 1, fmt::join(changes, " "),
                       fmt::join(trades, ", "));
  }
  return "None: no other design on the front meets the limits.";
}

std::string outcome_summary(const Outcome& outcome) {
  const std::vector<Point>& points = outcome.points;
  std::string text = labelled(
      "Sweep", fmt::format("{}; points: {}, networks: {}, on the Pareto front: {}",
                           outcome.sampled ? "sampled search" : "whole grid", points.size(),
                           outcome.networks,
                           std::count_if(points.begin(), points.end(),
                                         [](const Point& point) { return point.pareto; })));
  text += unbuilt_line(points, Status::kImpossible, "Impossible");
  text += unbuilt_line(points, Status::kCrashed, "Crashed");
  const auto add_point = [&](const char* label, size_t index) {
    text += labelled(label, fmt::format("point {}: {}", index + 1, figures_line(points[index])));
    text += settings_lines(points[index].settings());
  };
  for (const size_t index : outcome.nearest) {
    add_point("Nearest", index);
    text += labelled("", missed_limits(points[index], outcome.limits));
  }
  if (const auto index = outcome.recommended) {
    add_point("Recommend", *index);
    text += labelled("Why", reason_for(points[*index], points, outcome.limits));
    text += labelled("Binds", binding_limit(outcome)) + labelled("Runner-up", runner_up(outcome));
    for (const std::string& line : evidence_for(points[*index])) text += labelled("Evidence", line);
  }
  return text;
}

}  // namespace cmacsim::explore
