#include "cmacsim/expectations.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/control/control_results.hpp"
#include "cmacsim/results_json.hpp"
#include "cmacsim/synthesis_json.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

using Figures = std::map<std::string, double>;

void collect_figures(const Json& json, const std::string& prefix, Figures& figures) {
  for (const auto& member : json.items()) {
    const std::string name = prefix + member.key();
    if (member.value().is_number()) figures[name] = member.value().get<double>();
    if (member.value().is_object()) collect_figures(member.value(), name + ".", figures);
  }
}

// The names come from results_json() itself, given results in which every part is present.
Figures every_figure(Scenario scenario, const Dataset& data) {
  scenario.network.overlays = scenario.training.epochs = 1;
  scenario.accelerator.counters = true;
  const Rmse error{0, std::vector<double>(data.columns.targets.size())};
  Results results;
  results.design.emplace();
  results.fit = results.reference = Fit{{}, error, error, error, {}, 0, error};
  results.batch_rate_limit = 0;
  results.block_test.emplace();
  if (scenario.inspect.active())
    results.inspection.emplace().points.resize(scenario.inspect.points.size());
  results.free_run_baseline = results.baseline = error;
  testbench::JobResult& job = results.timing.emplace();
  job.simulation.comparison.emplace();
  job.simulation.tlm_seconds = job.simulation.rtl_seconds = 0;
  job.recall_latency = job.end_to_end_latency = {{0, 1}};
  job.cycles_per_recall = 1;
  Rv32Results& rv32 =
      results.rv32.emplace(Rv32Results{{}, std::array<uint32_t, 8>{}, testbench::SpeedUp{}});
  rv32.firmware.exit_status = rv32.firmware.stack_bytes = rv32.firmware.profile.recalls = 1;
  if (scenario.network.variant != cmac::Variant::kPlain) {
    results.plain = std::make_shared<Results>(results);
    results.network.composite = std::make_shared<CompositeParts>();
  }
  Figures figures;
  for (const Backend backend : {Backend::kCore, Backend::kReference}) {
    results.backend = backend;
    collect_figures(results_json(scenario, data, results), "", figures);
  }
  if (scenario.control.active()) collect_figures(example_control_json(), "control.", figures);
  Synthesis placed;
  placed.fmax_mhz = 0;
  collect_figures(synthesis_json(placed), "synthesis.", figures);
  return figures;
}

constexpr const char* kDeadlineKey = "platform.deadline_us";
constexpr const char* kDeadlineMisses = "latency.deadline_misses";

// What a figure takes, by the first part of its name.
enum class Source { kAnyRun, kFit, kTiming, kComparison, kProcessor, kSynthesis, kSweep };

Source source_of(const std::string& figure) {
  static const std::map<std::string, Source> kSources = {
      {"accuracy", Source::kFit},       {"cycles", Source::kTiming},
      {"latency", Source::kTiming},     {"throughput", Source::kTiming},
      {"counters", Source::kTiming},    {"cosim", Source::kComparison},
      {"profile", Source::kProcessor},  {"firmware", Source::kProcessor},
      {"speed_up", Source::kProcessor}, {"synthesis", Source::kSynthesis},
      {"limits", Source::kSweep}};
  const auto found = kSources.find(figure.substr(0, figure.find('.')));
  return found != kSources.end() ? found->second : Source::kAnyRun;
}

bool may_measure(Source source, const Scenario& scenario, Work work, Backend backend) {
  if (work == Work::kInspection) return false;  // it gives no verdict
  switch (source) {
    case Source::kFit:
      return work != Work::kFirmware;
    case Source::kTiming:
      return is_timed(backend);
    case Source::kComparison:
      return backend == Backend::kBoth;
    case Source::kProcessor:
      return is_timed(backend) && (scenario.platform.cpu == Cpu::kRv32 || work == Work::kSweep);
    case Source::kSynthesis:
      return work == Work::kFitAndSynthesis || work == Work::kSweep;
    case Source::kSweep:
      return work == Work::kSweep;
    default:
      return true;
  }
}

const char* what_measures(Source source) {
  switch (source) {
    case Source::kFit:
      return "cmacsim run measures it, on a table or a generator";
    case Source::kTiming:
      return "cmacsim run measures it with --backend both, tlm or rtl, and cmacsim cosim measures "
             "latency between markers";
    case Source::kComparison:
      return "cmacsim run and cmacsim cosim measure it with --backend both";
    case Source::kProcessor:
      return "cmacsim run measures it with platform.cpu = \"rv32\" and --backend both, tlm or rtl";
    case Source::kSynthesis:
      return "cmacsim synth measures it; a clock rate needs a build that can be placed";
    case Source::kSweep:
      return "cmacsim explore checks it; for other commands, use [expect]";
    default:
      return "cmacsim run checks it, in the cases that docs/outputs.md gives";
  }
}

// The figure that each of the user's bounds needs, by the bound's key.
std::map<std::string, std::string> bounded_figures(const Scenario& scenario) {
  std::map<std::string, std::string> figures;
  for (const auto& [name, bounds] : scenario.expect) figures["expect." + name] = name;
  if (scenario.platform.deadline_us) figures[kDeadlineKey] = kDeadlineMisses;
  return figures;
}

// A scenario file serves several commands, but --set is meant for this one.
void refuse_if_from_set(const Scenario& scenario, const std::string& key,
                        const std::string& figure) {
  if (!scenario.has(key) || scenario.places.at(key) != "--set") return;
  throw InputError("--set " + printable(key), "this bound cannot be checked here",
                   fmt::format("Leave it out: {}", what_measures(source_of(figure))));
}

void fail_verdict(Json& results, const std::string& reason) {
  results["verdict"] = "fail";
  results["failures"].push_back(reason);
}

void judge_expectations(const Scenario& scenario, const Figures& figures, Json& results) {
  for (const auto& [name, bounds] : scenario.expect) {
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
    fail_verdict(results, fmt::format("{} is {:.6g}, but at {} {:g} was expected.", name, value,
                                      high_enough ? "most" : "least",
                                      (high_enough ? bounds.max : bounds.min).value_or(0)));
  }
}

// Those of variants too. A control loop's deadline is its next sample.
void judge_deadlines(const Scenario& scenario, const Figures& figures, Json& results) {
  for (const auto& [name, misses] : figures) {
    if (misses == 0 || scenario.expect.count(name) != 0) continue;
    std::string cause;
    if (name == "control.missed_samples") {
      cause =
          "a step takes longer than the sampling period. Raise platform.clock_mhz or "
          "accelerator.lanes, or lower control.sample_hz";
    } else if (boost::ends_with(name, kDeadlineMisses)) {
      cause = "recalls took longer than platform.deadline_us";
    } else {
      continue;
    }
    fail_verdict(results, fmt::format("{} is {:.0f}: {}. To allow misses, give that figure a max "
                                      "in [expect].",
                                      name, misses, cause));
  }
}

void list_unchecked(const Scenario& scenario, const Figures& figures, Json& results) {
  std::vector<std::string> unchecked;
  for (const auto& [key, figure] : bounded_figures(scenario)) {
    if (figures.count(figure) != 0) continue;
    // A run that failed may have stopped short of the figure, and its failure says more.
    if (results["verdict"] == "pass") refuse_if_from_set(scenario, key, figure);
    unchecked.push_back(key == kDeadlineKey ? key : figure);
  }
  results["unchecked"] = unchecked;
  if (unchecked.empty()) return;
  results["notes"].push_back(
      fmt::format("Not measured by this run, so not checked: {}.", fmt::join(unchecked, ", ")));
}

}  // namespace

void check_expectation_names(const Scenario& scenario, const Dataset& data) {
  if (scenario.expect.empty()) return;
  const Figures figures = every_figure(scenario, data);
  std::vector<std::string> known;
  for (const auto& [name, value] : figures) known.push_back(name);
  for (const auto& [name, bounds] : scenario.expect) {
    if (figures.count(name) != 0) continue;
    throw InputError(fmt::format("{}: results.json has no figure {}. {}",
                                 scenario.places.at("expect." + name), in_quotes(name),
                                 suggestion(name, known, "docs/outputs.md lists the figures.")));
  }
}

void refuse_uncheckable_bounds(const Scenario& scenario, Work work, Backend backend) {
  std::map<std::string, std::string> figures = bounded_figures(scenario);
  for (const auto& [key, place] : scenario.places) {
    if (source_of(key) == Source::kSweep) figures[key] = key;
  }
  for (const auto& [key, figure] : figures) {
    if (!may_measure(source_of(figure), scenario, work, backend)) {
      refuse_if_from_set(scenario, key, figure);
    }
  }
}

void judge(const Scenario& scenario, Json& results) {
  Figures figures;
  collect_figures(results, "", figures);
  judge_expectations(scenario, figures, results);
  judge_deadlines(scenario, figures, results);
  list_unchecked(scenario, figures, results);
}

}  // namespace cmacsim
