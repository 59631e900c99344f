#include "cmacsim/output/expectations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"

namespace cmacsim {
namespace {

using Figures = std::map<std::string, double>;

constexpr const char* kDeadlineKey = "platform.deadline_us";
constexpr const char* kDeadlineMisses = "latency.deadline_misses";

const char* what_measures(const std::string& figure) {
  const std::string section = figure.substr(0, figure.find('.'));
  if (section == "accuracy") return "cmacsim run measures it, on a table or a generator";
  if (is_one_of(section, {"cycles", "latency", "throughput", "counters"})) {
    return "cmacsim run measures it with --backend both, tlm or rtl, and cmacsim cosim measures "
           "latency between markers";
  }
  if (section == "cosim") return "cmacsim run and cmacsim cosim measure it with --backend both";
  if (is_one_of(section, {"profile", "firmware", "speed_up"})) {
    return "cmacsim run measures it with platform.cpu = \"rv32\" and --backend both, tlm or rtl";
  }
  if (section == "synthesis")
    return "cmacsim synth measures it; a clock rate needs a build that can be placed";
  if (section == "energy") return "cmacsim run measures it on a target of standard cells";
  if (section == "limits") return "cmacsim explore checks it; for other commands, use [expect]";
  return "cmacsim run checks it, in the cases that docs/outputs.md gives";
}

// The figure that each of the user's bounds needs, by the bound's key.
std::map<std::string, std::string> bounded_figures(const Request& request) {
  std::map<std::string, std::string> figures;
  for (const auto& [name, bounds] : request.expect) figures["expect." + name] = name;
  if (std::isfinite(request.platform.deadline_us)) figures[kDeadlineKey] = kDeadlineMisses;
  // A sweep checks these itself, and takes them out.
  for (const auto& [key, place] : request.places) {
    if (starts_with(key, "limits.")) figures[key] = key;
  }
  return figures;
}

// A scenario file serves several commands, but --set is meant for this one.
void refuse_if_from_set(const Request& request, const std::string& key, const std::string& figure) {
  if (!request.has(key) || request.places.at(key) != "--set") return;
  throw InputError("--set " + printable(key), "this bound cannot be checked here",
                   fmt::format("Leave it out: {}", what_measures(figure)));
}

void judge_expectations(const Request& request, const Figures& figures, Json& results) {
  for (const auto& [name, bounds] : request.expect) {
    if (figures.count(name) == 0) continue;
    const double value = figures.at(name);
    const bool high_enough = !bounds.min || value >= *bounds.min;
    const bool pass = high_enough && (!bounds.max || value <= *bounds.max);
    results["expectations"].push_back({{"key", name},
                                       {"value", value},
                                       {"min", bounds.min ? Json(*bounds.min) : Json()},
                                       {"max", bounds.max ? Json(*bounds.max) : Json()},
                                       {"pass", pass}});
    if (pass) continue;
    Results::fail_verdict(results,
                          fmt::format("{} is {:.6g}, but at {} {:g} was expected.", name, value,
                                      high_enough ? "most" : "least",
                                      (high_enough ? bounds.max : bounds.min).value_or(0)));
  }
}

// Those of variants too. A control loop's deadline is its next sample.
void judge_deadlines(const Request& request, const Figures& figures, Json& results) {
  for (const auto& [name, misses] : figures) {
    if (misses == 0 || request.expect.count(name) != 0) continue;
    std::string cause;
    if (name == "control.missed_samples") {
      cause =
          "a step takes longer than the sampling period. Raise platform.clock_mhz or "
          "accelerator.lanes, or lower control.sample_hz";
    } else if (ends_with(name, kDeadlineMisses)) {
      cause = "recalls took longer than platform.deadline_us";
    } else {
      continue;
    }
    Results::fail_verdict(results,
                          fmt::format("{} is {:.0f}: {}. To allow misses, give that figure a max "
                                      "in [expect].",
                                      name, misses, cause));
  }
}

void list_unchecked(const Request& request, const Figures& figures, Json& results) {
  std::vector<std::string> unchecked;
  for (const auto& [key, figure] : bounded_figures(request)) {
    if (figures.count(figure) != 0) continue;
    // A run that failed may have stopped short of the figure, and its failure says more.
    if (results["verdict"] == "pass") refuse_if_from_set(request, key, figure);
    unchecked.push_back(key == kDeadlineKey ? key : figure);
  }
  if (!results.contains("unchecked")) results["unchecked"] = Json::array();
  for (const std::string& name : unchecked) results["unchecked"].push_back(name);
  if (unchecked.empty()) return;
  results["notes"].push_back(
      fmt::format("Not measured by this run, so not checked: {}.", fmt::join(unchecked, ", ")));
}

}  // namespace

void refuse_uncheckable_bounds(const Request& request, const FigureNames& figures) {
  for (const auto& [key, figure] : bounded_figures(request)) {
    if (figures.count(figure) == 0) refuse_if_from_set(request, key, figure);
  }
}

void judge(const Request& request, Json& results) {
  const Figures figures = figures_in(results);
  judge_expectations(request, figures, results);
  judge_deadlines(request, figures, results);
  list_unchecked(request, figures, results);
}

}  // namespace cmacsim
