#include "cmacsim/explore/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cmacsim/experiment/fit.hpp"
#include "cmacsim/experiment/on_target.hpp"
#include "cmacsim/measure/energy.hpp"
#include "cmacsim/target/estimator.hpp"

namespace cmacsim::explore {
namespace {

constexpr size_t kTrainedRows = cmac::TrainAndTestJob::kBatch;
// Only the shared layout's timing depends on the rows.
constexpr size_t kRowsWithConflicts = 8192;

// Placing a design takes minutes, so an estimate must leave room for its own error. A part that is
// nearly full also routes slowly, or not at all.
constexpr double kTrustedClock = 0.92;
constexpr double kTrustedFill = 0.9;

// The mean over the networks: a recall uses each equally, unless they are all of one size.
double weights_in_a_pass(const core::Design& design) {
  double weights = 0;
  for (const core::Descriptor& network : design.networks) {
    weights += network.registers.overlay_count * network.registers.output_count;
  }
  return weights / design.networks.size();
}

double to_hundredths(double value) { return std::round(100 * value) / 100; }

SampleRun run_rows(const Plan& plan, const RunOptions& options) {
  const bool shared = plan.scenario.network.layout == core::Layout::kShared;
  testbench::Job job = sample_job(plan.scenario, plan.data->train, plan.network, kTrainedRows,
                                  shared ? kRowsWithConflicts : kTrainedRows);
  job.skips_weights = true;
  return run_sample(plan.scenario, job, simulation_options(plan.scenario, options));
}

Figures cycles_of(const SampleRun& run) {
  const Json recall = latency_json(run.recall_latency);
  return {{figure::kMedianCycles, recall["p50"]},
          {figure::kWorstCycles, recall["max"]},
          {figure::kEndToEndCycles, latency_json(run.end_to_end_latency)["max"]},
          {figure::kCyclesPerRecall, run.cycles_per_recall},
          {figure::kCyclesPerTrain, run.cycles_per_train}};
}

// Area, clock and strain, with `prefix` before their names. `misfit` is any that is known already.
Json held_against_target(const Plan& plan, const Target& target, const Footprint& footprint,
                         const std::string& prefix, std::string misfit) {
  const bool is_estimate = prefix.empty();
  const Resources& used = footprint.used;
  Figures figures = {{figure::kRamBlocks, used.ram_blocks}};
  double strain = 0;
  if (target.library) {
    figures[figure::kArea] = std::round(footprint.logic_um2 + footprint.macros_um2);
    strain = std::numeric_limits<double>::min();  // 0 stands for no target
  } else {
    figures.insert({{figure::kLogicCells, used.logic_cells},
                    {figure::kDspBlocks, used.dsp_blocks},
                    {figure::kLargeRams, used.single_port_rams}});
    const double fill =
        1.0 * (used.logic_cells + footprint.wrapper_cells) / target.device->capacity.logic_cells;
    strain = std::max(demands(footprint, *target.device)[0].share(),
                      is_estimate ? fill / kTrustedFill : 0);
    if (misfit.empty() && strain > 1) {
      misfit = fmt::format(
          "its logic cells would fill {:.0f}% of the {}, and an estimate may fill {:.0f}%",
          100 * fill, target.name(), 100 * kTrustedFill);
    }
    if (!misfit.empty()) strain = std::max(strain, 1.01);
  }
  std::optional<double> clock;
  if (footprint.fmax_mhz) {
    figures[figure::kFmax] = to_hundredths(*footprint.fmax_mhz);
    clock = whole_mhz(*footprint.fmax_mhz * (is_estimate ? kTrustedClock : 1));
  }
  if (const double wanted = plan.request.platform.clock_mhz;
      plan.request.has("platform.clock_mhz")) {
    const double most = footprint.fmax_mhz.value_or(INFINITY);
    if (misfit.empty() && wanted > most)
      misfit = fmt::format("it reaches {:.1f} MHz, and platform.clock_mhz is {:g}", most, wanted);
    strain = std::max(strain, wanted / most);
    clock = wanted;
    figures[figure::kUsersClock] = 1;
  }
  if (clock) figures[figure::kClock] = *clock;
  figures[figure::kStrain] = target.is_named ? std::ceil(100 * strain) / 100 : 0;
  Json answer = {{"figures", Json::object()}, {"misfit", target.is_named ? misfit : ""}};
  for (const auto& [name, value] : figures) answer["figures"][prefix + name] = value;
  return answer;
}

}  // namespace

Json measure(const Plan& plan) {
  const core::Design design = plan.network.design(plan.scenario.accelerator);
  const Target target = target_of(plan.scenario.target);
  const Footprint guess = estimate(design, target);
  const SampleRun run = run_rows(plan, {Backend::kTlm});
  Json answer = held_against_target(plan, target, guess, "", shortage(guess, *target.device));
  Json& figures = answer["figures"];
  figures.update(Json(cycles_of(run)));
  figures[figure::kMemory] = design.kib();
  figures[figure::kAccesses] = to_hundredths((run.recall.commands + run.recall.learning_commands) *
                                             weights_in_a_pass(design));
  if (plan.network.is_composite()) figures[figure::kComposite] = 1;
  for (const auto& [time, cycles] : figure::kCyclesOfTime) {
    if (figures.contains(figure::kClock))
      figures[time] = to_hundredths(1000 * figures[cycles].get<double>() /
                                    figures[figure::kClock].get<double>());
  }
  if (target.library) {
    figures[figure::kRecallEnergy] = estimate_energy_nj(design, target, run.recall);
    figures[figure::kTrainEnergy] = estimate_energy_nj(design, target, run.step);
  }
  return answer;
}

Json synthesise_point(const Plan& plan, const std::filesystem::path& rtl_dir) {
  const Target target = target_of(plan.scenario.target);
  const Synthesis synthesis =
      synthesise(plan.network.design(plan.scenario.accelerator), target, {rtl_dir});
  Json answer = held_against_target(plan, target, synthesis, figure::kMeasured, synthesis.misfit);
  answer["measured"]["synthesis"] = synthesis_json(synthesis, target);
  if (!target.library) return answer;
  RunOptions trial{Backend::kCore};
  trial.is_trial = true;
  Scenario scenario = plan.scenario;
  scenario.platform.clock_mhz = answer["figures"][figure::kMeasured + figure::kClock];
  const testbench::Job job =
      sample_job(scenario, plan.data->train, fit_experiment().run(plan, trial).network,
                 kRowsOnGates, kRowsOnGates);
  const Json energy = answer["measured"]["energy"] =
      measure_energy(scenario, job, target, synthesis);
  for (const char* name : {figure::kRecallEnergy, figure::kTrainEnergy})
    answer["figures"][figure::kMeasured + name] = energy[name];
  return answer;
}

double cycle_error(const Plan& plan, const Figures& swept, const std::filesystem::path& rtl_dir) {
  double largest = 0;
  for (const auto& [name, cycles] : cycles_of(run_rows(plan, {Backend::kRtl, rtl_dir})))
    largest = std::max(largest, std::abs(cycles - swept.at(name)));
  return largest;
}

}  // namespace cmacsim::explore
