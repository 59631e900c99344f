#include "cmacsim/experiment/control.hpp"

#include <fmt/format.h>

#include "cmacsim/data/motion.hpp"
#include "cmacsim/experiment/firmware.hpp"
#include "cmacsim/network/free_run.hpp"
#include "table/csv_writer.hpp"
#include "testbench/cosim/control_loop.hpp"

namespace cmacsim {
namespace {

using testbench::ControlLoop;
using testbench::ControlRecord;

// PD control alone runs two trials with each load, the first of them to settle.
constexpr uint32_t kBaselineTrials = 2;

cmac::ControlJob controller_for(const Plan& plan, const platform::Plant& plant) {
  const ControlSection& control = plan.scenario.control;
  const Network& network = plan.network;
  using cmac::plant::kWantedQuantities;
  const core::OutputScale registers{0, kUnitOfPlantRegisters};
  cmac::ControlJob controller{};
  controller.lead = control.lead;
  controller.axis_count = plant.axes.size();
  for (size_t a = 0; a < plant.axes.size(); ++a) {
    cmac::ControlJob::Axis& axis = controller.axes[a];
    axis.proportional = gain_of(control.kp[a]);
    axis.derivative = gain_of(control.kd[a]);
    axis.effort_of_result = gain_of(network.scales[a].unit / registers.unit);
    axis.error_of_effort = gain_of(registers.unit / network.scales[a].unit);
    axis.dead_zone = registers.encode(control.dead_zone * plant.axes[a].effort_limit);
    if (plan.scenario.training.epochs == 0) axis.dead_zone = INT32_MAX;
    for (size_t q = 0, input = a * kWantedQuantities; q < kWantedQuantities; ++q, ++input) {
      const auto [low, high] = network.ranges[input];
      axis.inputs[q] = {registers.encode(low),
                        gain_of(network.steps(input) * registers.unit / (high - low))};
    }
  }
  return controller;
}

ControlLoop loop_for(const Plan& plan, const core::Design& design, Backend backend) {
  constexpr double kMostRtlCycles = 2e9;  // a quarter of an hour or more
  const ControlSection& control = plan.scenario.control;
  const platform::Plant plant = named_plant(control.plant);
  const cmac::ControlSchedule schedule{static_cast<uint32_t>(plan.data->train.size()),
                                       control.trials, control.change_after};
  const double cycles =
      plan.scenario.platform.clock_mhz * 1e6 * plant.period / schedule.trial_samples;
  refuse_if(cycles < 1, "control.sample_hz", "this is faster than the clock; lower it");
  refuse_if(
      backend != Backend::kTlm && cycles * schedule.samples() > kMostRtlCycles,
      "platform.clock_mhz",
      fmt::format(
          "the RTL gets every clock, and this run has {:.3g} of them; use a slower clock, fewer "
          "control.trials, or --backend tlm",
          cycles * schedule.samples()));
  return {design,
          plan.network.weights,
          plant,
          {schedule, static_cast<uint64_t>(std::llround(cycles)), control.load, control.disturbance,
           plan.scenario.training.seed},
          controller_for(plan, plant)};
}

// Over every axis and sampling instant of each trial.
std::vector<double> trial_errors(const ControlLoop& loop, const ControlRecord& record) {
  const size_t length = loop.settings.schedule.trial_samples;
  std::vector<double> errors(record.samples.size() / length);
  for (size_t i = 0; i < errors.size() * length; ++i) {
    for (const double error : record.samples[i].errors) errors[i / length] += error * error;
  }
  for (double& error : errors) error = std::sqrt(error / length / loop.plant.axes.size());
  return errors;
}

// Each axis's error through the last trial, at few enough instants to draw.
Json last_trial_json(const ControlLoop& loop, const ControlRecord& learning,
                     const ControlRecord& feedback_only) {
  constexpr size_t kMostPoints = 200;
  const platform::Plant& plant = loop.plant;
  const size_t length = loop.settings.schedule.trial_samples;
  Json json;
  for (size_t i = 0; i < length; i += (length + kMostPoints - 1) / kMostPoints) {
    json["seconds"].push_back(plant.period * i / length);
    for (size_t axis = 0; axis < plant.axes.size(); ++axis) {
      const auto error_in = [&](const ControlRecord& record) {
        return record.samples[record.samples.size() - length + i].errors[axis];
      };
      json["error"][plant.axes[axis].name].push_back(error_in(learning));
      json["pd_error"][plant.axes[axis].name].push_back(error_in(feedback_only));
    }
  }
  return json;
}

void write_control_table(std::ostream& out, const ControlLoop& loop,
                         const ControlRecord& learning) {
  const platform::Plant& plant = loop.plant;
  table::CsvWriter csv(out);
  csv.text("time (s)");
  for (const platform::Plant::Axis& axis : plant.axes) {
    csv.text(fmt::format("{} error ({})", axis.name, plant.position_unit));
    csv.text(fmt::format("{} effort ({})", axis.name, plant.effort_unit));
  }
  csv.end_row();
  for (size_t i = 0; i < learning.samples.size(); ++i) {
    csv.number(plant.period * i / loop.settings.schedule.trial_samples);
    for (size_t axis = 0; axis < plant.axes.size(); ++axis) {
      csv.number(learning.samples[i].errors[axis]);
      csv.number(learning.samples[i].efforts[axis]);
    }
    csv.end_row();
  }
}

void add_control(Results& results, const ControlLoop& loop, const ControlRecord& learning,
                 const ControlRecord& feedback_only) {
  const cmac::ControlSchedule& schedule = loop.settings.schedule;
  const std::vector<double> errors = trial_errors(loop, learning);
  const std::vector<double> pd_errors = trial_errors(loop, feedback_only);
  const auto beside_pd = [](double error, double pd_error) -> Json {
    return {{"rmse", error}, {"pd_rmse", pd_error}, {"improvement", pd_error / error}};
  };
  Json json = {{"unit", loop.plant.position_unit},
               {"learned", beside_pd(errors.at(schedule.trials_before_change - 1),
                                     pd_errors.at(kBaselineTrials - 1))}};
  if (schedule.trials_before_change < schedule.trials) {
    json["changed"] = beside_pd(errors.at(schedule.trials_before_change), pd_errors.back());
    json["recovered"] = beside_pd(errors.back(), pd_errors.back());
  }
  uint64_t served = 0;
  for (const auto& [cycles, count] : learning.latency) served += count;
  json.update({{"sample_cycles", loop.settings.sample_cycles},
               {"latency", latency_json(learning.latency)},
               {"missed_samples", schedule.samples() - served},
               {"trial_rmse", errors},
               {"last_trial", last_trial_json(loop, learning, feedback_only)}});
  results.figures["control"] = json;
  if (errors.back() < pd_errors.back()) return;
  results.note(
      "The loop ends no better than under PD control alone. It may be too slow for its gains; "
      "otherwise lower training.rate, or change control.lead.");
}

Results run_control(const Plan& plan, const RunOptions& options) {
  Results results(plan, options);
  const ControlLoop loop = loop_for(plan, results.design, options.backend);
  ControlRecord learning = run_control_loop(
      loop, simulation_options(plan.scenario, options), rv32_options(plan.scenario, options),
      [&](double fraction_done) { show(options.progress, "Simulating", fraction_done); });
  add_firmware_run(results, learning.firmware, options);
  if (options.folder != nullptr)
    write_control_table(options.folder->open("control.csv"), loop, learning);
  if (!learning.firmware.simulation.failure.empty()) return results;
  results.network.weights = std::move(learning.weights);

  ControlLoop alone = loop;
  cmac::ControlSchedule& schedule = alone.settings.schedule;
  alone.feeds_forward = false;
  schedule.trials = kBaselineTrials * (schedule.trials_before_change < schedule.trials ? 2 : 1);
  schedule.trials_before_change = kBaselineTrials;
  const RunOptions on_model{Backend::kTlm};
  const ControlRecord feedback_only = run_control_loop(
      alone, simulation_options(plan.scenario, on_model), rv32_options(plan.scenario, on_model));
  if (const std::string& failure = feedback_only.firmware.simulation.failure; !failure.empty()) {
    results.fail(failure);
  } else {
    add_control(results, loop, learning, feedback_only);
  }
  return results;
}

std::vector<std::string> control_files(const Request&, const RunOptions& options) {
  if (options.log)
    throw InputError("--log", "a control loop has its own log, control.csv", "Leave this out");
  return {"control.csv", "weights.cmac", "divergence.fst"};
}

FigureNames control_figures(const Problem& problem, Backend backend) {
  if (!is_timed(backend)) {
    throw InputError("--backend " + kBackendNames[static_cast<size_t>(backend)],
                     "a control loop depends on time", "Use both, tlm or rtl");
  }
  FigureNames names = plan_figures(problem.request, backend);
  declare_simulation(names, backend);
  declare(names, {"control.{learned,changed,recovered}.{rmse,pd_rmse,improvement}",
                  "control.{sample_cycles,missed_samples}", "control.latency" + kPercentiles});
  return names;
}

}  // namespace

Experiment control_experiment() { return {control_files, control_figures, run_control}; }

}  // namespace cmacsim
