#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/explore/outcome.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

std::string figures_line(const Point& point) {
  return fmt::format(
      "validation RMSE {:.4g}, worst latency {} cycles ({:.0f} ns), {:.4g} KiB, {} logic cells",
      point[figure::kError], limited_figure(point, figure::kWorstCycles),
      limited_figure(point, figure::kWorstNs), point[figure::kMemory],
      limited_figure(point, figure::kLogicCells));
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
  const std::string estimated = fmt::format("{} logic cells and {} RAM blocks",
                                            point[figure::kLogicCells], point[figure::kRamBlocks]);
  lines.push_back(
      point.has(figure::kSynthesisCells)
          ? fmt::format("Area: confirmed by synthesis, {} logic cells and {} RAM blocks "
                        "(estimated: {}).",
                        point[figure::kSynthesisCells], point[figure::kSynthesisRamBlocks],
                        estimated)
          : fmt::format("Area: estimated, {}.", estimated));
  lines.push_back(
      point.has(figure::kSynthesisFmax)
          ? fmt::format("Clock: confirmed by place and route, {:.1f} MHz (estimated: {:.1f}).",
                        point[figure::kSynthesisFmax], point[figure::kFmax])
          : fmt::format("Clock: estimated, {:.1f} MHz{}.", point[figure::kFmax],
                        point.has(figure::kSynthesisCells)
                            ? "; the design is too large to place on an iCE40 HX8K"
                            : ""));
  return lines;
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
    for (const std::string& line : evidence_for(points[*index])) text += labelled("Evidence", line);
  }
  return text;
}

}  // namespace cmacsim::explore
