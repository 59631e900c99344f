#include <fmt/format.h>

#include <set>

#include "cmacsim/explore/outcome.hpp"

namespace cmacsim::explore {
namespace {

constexpr size_t kNearestShown = 3;
constexpr int kMostRejections = 8;
constexpr double kUnbuildable = 1e6;  // as a strain

struct Check {
  size_t point;
  std::string task;
};

void take_check(Outcome& outcome, const Check& check, const Json& answer) {
  Point& point = outcome.points[check.point];
  const auto about = [&](const std::string& text) {
    return fmt::format("Point {}: {}", check.point + 1, text);
  };
  if (!answer.contains("figures")) {
    const std::string reason = answer.front();
    if (check.task == "synthesise" && point[figure::kStrain] != 0) {
      point.figures[figure::kMeasured + figure::kStrain] = kUnbuildable;
      point.reason = reason;
    } else if (check.task == "synthesise") {
      outcome.notes.push_back(about("synthesis failed, so its area stays an estimate: " + reason));
    } else {
      outcome.failures.push_back(about("it could not be confirmed: " + reason));
    }
    return;
  }
  point.figures.merge(answer["figures"].get<Figures>());
  if (answer.contains("measured")) {
    outcome.measured[check.point] = answer["measured"];
    point.reason = answer.at("misfit");
  }
  for (const Json& failure : answer.value("failures", Json::array())) {
    outcome.failures.push_back(about(failure));
  }
  if (check.task == "retime" && point[figure::kCycleError] != 0) {
    outcome.failures.push_back(about(
        fmt::format("the RTL differs from the sweep by {} cycles.", point[figure::kCycleError])));
  }
}

class Checker {
 public:
  Checker(Outcome& outcome, dispatch::Dispatcher& dispatcher, const Progress& progress)
      : outcome_(outcome), dispatcher_(dispatcher), progress_(progress) {}

  void want(size_t point, const char* task) {
    if (wanted_before_.emplace(point, task).second) checks_.push_back({point, task});
  }

  void run(const char* stage) {
    const std::vector<Check> checks = std::exchange(checks_, {});
    if (checks.empty()) return;
    std::vector<Json> requests;
    for (const Check& check : checks) {
      const Point& point = outcome_.points[check.point];
      requests.push_back({{"task", check.task},
                          {"settings", settings_json(point.settings())},
                          {"figures", point.figures}});
    }
    std::vector<Json> answers(checks.size());
    double done = 0;
    progress_(stage, 0);
    dispatcher_.run(requests, [&](size_t index, const Json& answer, const std::string& failure) {
      answers[index] = failure.empty() ? answer : Json{{"crashed", failure}};
      progress_(stage, ++done / checks.size());
    });
    for (size_t i = 0; i < checks.size(); ++i) take_check(outcome_, checks[i], answers[i]);
  }

 private:
  Outcome& outcome_;
  dispatch::Dispatcher& dispatcher_;
  const Progress& progress_;
  std::vector<Check> checks_;
  std::set<std::pair<size_t, std::string>> wanted_before_;
};

std::optional<size_t> best_within_limits(const Outcome& outcome) {
  const std::vector<size_t> order = ranking(outcome.points, outcome.limits);
  if (order.empty() || excess(outcome.points[order[0]], outcome.limits) > 1) return {};
  return order[0];
}

void find_nearest(Outcome& outcome) {
  std::set<std::string> shown;
  // A design that does not fit has no clock, which hides how far it is from a limit on time.
  std::vector<size_t> order = ranking(outcome.points, outcome.limits);
  std::stable_partition(order.begin(), order.end(), [&](size_t index) {
    return std::all_of(outcome.limits.begin(), outcome.limits.end(), [&](const auto& limit) {
      return std::isfinite(limited_figure(outcome.points[index], limit.first));
    });
  });
  for (const size_t index : order) {
    const bool is_new = shown.insert(missed_limits(outcome.points[index], outcome.limits)).second;
    if (is_new && outcome.nearest.size() < kNearestShown) outcome.nearest.push_back(index);
  }
  outcome.failures.emplace_back(outcome.nearest.empty()
                                    ? "No point can be built; points.csv has the reasons."
                                : outcome.limits.empty() ? "No design suits the target."
                                                         : "No design meets the limits.");
}

}  // namespace

void recommend(Outcome& outcome, const Checks& checks, dispatch::Dispatcher& dispatcher,
               const Progress& progress) {
  Checker checker(outcome, dispatcher, progress);
  for (size_t index = 0; checks.whole_front && index < outcome.points.size(); ++index) {
    if (!outcome.points[index].pareto) continue;
    if (checks.synthesis) checker.want(index, "synthesise");
    checker.want(index, "test");
    checker.want(index, "retime");
  }
  checker.run("Confirming the front");
  const bool limits_latency = outcome.limits.count(figure::kWorstCycles) +
                                  outcome.limits.count(figure::kWorstNs) +
                                  outcome.limits.count(figure::kEndToEndNs) !=
                              0;
  for (int rejections = 0; !outcome.recommended; ++rejections) {
    const std::optional<size_t> best = best_within_limits(outcome);
    if (!best) return find_nearest(outcome);
    if (rejections == kMostRejections) {
      outcome.failures.push_back(fmt::format(
          "Synthesis, or a run on all rows, put the {} best designs over the limits. Tighten the "
          "limits by the error of the estimate, or use --confirm-front.",
          kMostRejections));
      return;
    }
    // The sweep times a sample of the rows, and the worst conflict may be in another.
    if (limits_latency && !outcome.points[*best].has(figure::kWorstOfAllRows)) {
      checker.want(*best, "run");
      checker.run("Confirming");
    }
    std::string misses = missed_limits(outcome.points[*best], outcome.limits);
    const char* check = "on all rows";
    if (misses.empty()) {
      if (checks.synthesis) checker.want(*best, "synthesise");
      if (checks.rtl) checker.want(*best, "retime");
      checker.run("Confirming");
      misses = missed_limits(outcome.points[*best], outcome.limits);
      check = "after synthesis";
    }
    if (misses.empty()) {
      outcome.recommended = best;
    } else {
      outcome.notes.push_back(
          fmt::format("Point {} was passed over: {}, {}.", *best + 1, check, misses));
    }
  }
}

}  // namespace cmacsim::explore
