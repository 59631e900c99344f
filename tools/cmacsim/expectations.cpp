#include "cmacsim/expectations.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/control/control_results.hpp"
#include "cmacsim/results_json.hpp"
#include "cmacsim/suggestion.hpp"
#include "cmacsim/synthesis_json.hpp"
#include "table/text.hpp"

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
  rv32.firmware.exit_status = rv32.firmware.profile.recalls = 1;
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
  testbench::Synthesis placed;
  placed.fmax_mhz = 0;
  collect_figures(synthesis_json(placed), "synthesis.", figures);
  return figures;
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
                                 scenario.places.at("expect." + name), table::in_quotes(name),
                                 suggestion(name, known, "docs/outputs.md lists the figures.")));
  }
}

void judge(const Scenario& scenario, Json& results) {
  Figures figures;
  collect_figures(results, "", figures);
  std::vector<std::string> unmeasured;
  for (const auto& [name, bounds] : scenario.expect) {
    if (figures.count(name) == 0) {
      unmeasured.push_back(name);
      continue;
    }
    const double value = figures[name];
    const bool high_enough = !bounds.min || value >= *bounds.min;
    const bool pass = high_enough && (!bounds.max || value <= *bounds.max);
    results["expectations"].push_back({{"key", name},
                                       {"value", value},
                                       {"min", bounds.min ? Json(*bounds.min) : Json()},
                                       {"max", bounds.max ? Json(*bounds.max) : Json()},
                                       {"pass", pass}});
    if (pass) continue;
    results["verdict"] = "fail";
    results["failures"].push_back(fmt::format("{} is {:.6g}, but at {} {:g} was expected.", name,
                                              value, high_enough ? "most" : "least",
                                              (high_enough ? bounds.max : bounds.min).value_or(0)));
  }
  if (unmeasured.empty()) return;
  results["notes"].push_back(
      fmt::format("Not measured by this run, so not checked: {}.", fmt::join(unmeasured, ", ")));
}

}  // namespace cmacsim
