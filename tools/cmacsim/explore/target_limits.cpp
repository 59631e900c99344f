#include "cmacsim/explore/target_limits.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

bool is_time(const std::string& figure) { return figure::kCyclesOfTime.count(figure) != 0; }

bool is_given(const Request& request, const std::string& key) {
  return request.has(key) || request.explore.values.count(key) != 0;
}

void check_limit(const Request& request, const std::string& key, const std::string& name) {
  const Device* device = request.target.chosen();
  const bool on_cells = device != nullptr && device->is_cells();
  const auto refuse = [&](const std::string& reason) { throw request.locate({key, reason}); };
  if (is_one_of(name, {figure::kRecallEnergy, figure::kArea}) && !on_cells)
    refuse(
        "only standard cells have this figure; set target.device = \"osu018\", or target.liberty");
  const bool sweeps_table =
      request.explore.values.count("data.train") + request.explore.values.count("data.generator") !=
      0;
  if (is_one_of(name, {figure::kError, figure::kErrorRate}) && !request.has_table() &&
      !sweeps_table)
    refuse("with no table there is no error; leave this out");
  if (name == figure::kLogicCells && on_cells)
    refuse("standard cells are measured by their area; use limits.area_um2");
  if (is_time(name) && device != nullptr && !device->gives_clock() &&
      !is_given(request, "platform.clock_mhz")) {
    refuse(
        fmt::format("designs are not placed on the {}, so they have no clock; set "
                    "platform.clock_mhz, or use limits.latency_cycles",
                    device->name));
  }
}

}  // namespace

Request with_what_limits_need(Request request, std::vector<std::string>& notes) {
  const bool sweeps_target = request.explore.values.count("target.device") +
                                 request.explore.values.count("target.liberty") !=
                             0;
  for (const auto& [limit, name] : kLimitedFigures) {
    const std::string key = "limits." + limit;
    if (!request.has(key)) continue;
    if (!sweeps_target) check_limit(request, key, name);
    if (is_time(name) && !sweeps_target && request.target.chosen() == nullptr &&
        !is_given(request, "platform.clock_mhz")) {
      request = with_overrides(request, {{"target.device", kHx8k.name, request.places.at(key)}});
      notes.push_back(
          fmt::format("{} needs a clock, so the target is the {}. For another, set target.device "
                      "or platform.clock_mhz.",
                      key, kHx8k.name));
    }
    if (name == figure::kEndToEndNs && !is_given(request, "platform.cpu"))
      request = with_overrides(request, {{"platform.cpu", "rv32", request.places.at(key)}});
  }
  return request;
}

void leave_estimates_unchecked(Results& results, const Point& point, const Request& request) {
  for (const auto& [limit, name] : kLimitedFigures) {
    const std::string key = "limits." + limit;
    if (!request.has(key)) continue;
    if (is_time(name) && point.has(figure::kUsersClock)) {
      if (point[figure::kStrain] == 0)
        results.leave_unchecked("platform.clock_mhz",
                                key + " is met at your clock, which no target has checked.");
    } else if (!is_synthesised(point) &&
               (is_time(name) ||
                is_one_of(name, {figure::kLogicCells, figure::kArea, figure::kRecallEnergy}))) {
      results.leave_unchecked(key, key + " is met by estimate only.");
    }
  }
}

}  // namespace cmacsim::explore
