#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "cmacsim/explore/outcome.hpp"
#include "support/shell_word.hpp"
#include "support/text.hpp"
#include "table/csv_writer.hpp"

namespace cmacsim::explore {
namespace {

const char* status_name(const Point& point) {
  return std::array{"ok", "impossible", "crashed"}[static_cast<size_t>(point.status)];
}

std::string without_quotes(const std::string& value) {
  return value[0] == '"' ? Json::parse(value).get<std::string>() : value;
}

std::string rerun_command(const Point& point, size_t index) {
  std::string command = fmt::format("cmacsim run {} --out point-{}", kBaseScenario, index + 1);
  for (const auto& [key, value] : point.settings()) {
    // Outside [data], a string is one of a few words, which --set takes bare.
    const bool bare = !starts_with(key, "data.");
    command += " --set " + shell_word(key + "=" + (bare ? without_quotes(value) : value));
  }
  return command;
}

std::string confirmed_by(const Point& point) {
  std::vector<const char*> tools;
  if (point.has(figure::kCycleError) && point[figure::kCycleError] == 0) tools.push_back("rtl");
  if (is_synthesised(point)) tools.push_back("synthesis");
  return fmt::to_string(fmt::join(tools, " "));
}

bool meets_limits(const Point& point, const Outcome& outcome) {
  return point.ok() && excess(point, outcome.limits) <= 1;
}

// The swept keys, then those that were chosen.
std::vector<std::string> key_columns(const std::vector<Point>& points) {
  std::vector<std::string> keys;
  for (const auto part : {&Point::network, &Point::architecture, &Point::chosen}) {
    std::set<std::string> found;
    for (const Point& point : points) {
      for (const auto& [key, value] : point.*part) found.insert(key);
    }
    for (const std::string& key : keys) found.erase(key);
    keys.insert(keys.end(), found.begin(), found.end());
  }
  return keys;
}

void write_setting(table::CsvWriter& csv, const Settings& settings, const std::string& key) {
  const auto found = settings.find(key);
  if (found == settings.end()) {
    csv.text("");
  } else if (found->second[0] == '-') {
    csv.number(std::stod(found->second));
  } else {
    csv.text(without_quotes(found->second));
  }
}

Json point_json(const Outcome& outcome, size_t index) {
  const Point& point = outcome.points[index];
  return {{"point", index + 1},
          {"status", status_name(point)},
          {"reason", point.reason},
          {"network", settings_json(point.network)},
          {"architecture", settings_json(point.architecture)},
          {"chosen", settings_json(point.chosen)},
          {"figures", point.figures},
          {"pareto", point.pareto},
          {"missed_limits", point.ok() ? missed_limits(point, outcome.limits) : ""},
          {"confirmed", confirmed_by(point)},
          {"rerun", rerun_command(point, index)}};
}

}  // namespace

void write_points(std::ostream& out, const Outcome& outcome) {
  const std::vector<std::string> keys = key_columns(outcome.points);
  table::CsvWriter csv(out);
  csv.text("point");
  for (const std::string& key : keys) csv.text(key);
  for (const char* name : figure::kAll) csv.text(name);
  for (const char* name :
       {"pareto", "meets_limits", "recommended", "confirmed", "status", "reason", "rerun"}) {
    csv.text(name);
  }
  csv.end_row();
  for (size_t index = 0; index < outcome.points.size(); ++index) {
    const Point& point = outcome.points[index];
    const Settings settings = point.settings();
    csv.text(std::to_string(index + 1));
    for (const std::string& key : keys) write_setting(csv, settings, key);
    for (const std::string name : figure::kAll) {
      const bool is_known = name == figure::kError ? has_error(point) : point.has(name);
      is_known ? csv.number(point[name]) : csv.text("");
    }
    csv.number(point.pareto).number(meets_limits(point, outcome));
    csv.number(outcome.recommended == index).text(confirmed_by(point));
    csv.text(status_name(point)).text(point.reason).text(rerun_command(point, index)).end_row();
  }
}

Json outcome_json(const Outcome& outcome) {
  const auto count = [&](const auto& wanted) {
    return std::count_if(outcome.points.begin(), outcome.points.end(), wanted);
  };
  Json json = {
      {"search", outcome.sampled ? "sampled" : "grid"},
      {"points", outcome.points.size()},
      {"networks", outcome.networks},
      {"impossible", count([](const Point& point) { return point.status == Status::kImpossible; })},
      {"crashed", count([](const Point& point) { return point.status == Status::kCrashed; })},
      {"pareto", count([](const Point& point) { return point.pareto; })},
      {"meeting_limits", count([&](const Point& point) { return meets_limits(point, outcome); })},
      {"objectives", objectives(outcome.points, outcome.limits)},
      {"limits", outcome.limits},
      {"nearest", Json::array()}};
  for (const size_t index : outcome.nearest) json["nearest"].push_back(point_json(outcome, index));
  if (const auto index = outcome.recommended) {
    json["recommended"] = point_json(outcome, *index);
    json["recommended"]["reason"] =
        reason_for(outcome.points[*index], outcome.points, outcome.limits);
    json["recommended"]["binding_limit"] = binding_limit(outcome);
    json["recommended"]["runner_up"] = runner_up(outcome);
    json["recommended"]["evidence"] = evidence_for(outcome.points[*index]);
  }
  return json;
}

Json points_json(const Outcome& outcome) {
  Json points = Json::array();
  for (size_t i = 0; i < outcome.points.size(); ++i) points.push_back(point_json(outcome, i));
  return points;
}

}  // namespace cmacsim::explore
