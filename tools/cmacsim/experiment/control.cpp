#include "cmacsim/experiment/control.hpp"

#include <fmt/format.h>

#include "cmacsim/data/motion.hpp"
#include "cmacsim/experiment/online.hpp"
#include "cmacsim/measure/firmware.hpp"
#include "cmacsim/measure/plant_run.hpp"
#include "cmacsim/network/free_run.hpp"
#include "firmware/control_job.hpp"
#include "table/csv_writer.hpp"
#include "testbench/cosim/rv32_job.hpp"

namespace cmacsim {
namespace {

using testbench::PlantRecord;

// PD control alone runs two trials with each load, the first of them to settle.
constexpr uint32_t kBaselineTrials = 2;

cmac::ControlJob controller_for(const Plan& plan, const platform::Plant& plant) {
  const ControlSection& control = plan.scenario.control;
  const Network& network = plan.network;
  using cmac::plant::kWantedQuantities;
  const core::OutputScale registers{0, kUnitOfPlantRegisters};
  cmac::ControlJob controller{};
  controller.schedule = {static_cast<uint32_t>(plan.data->train.size()), control.trials,
                         control.change_after};
  controller.feeds_forward = 1;
  controller.lead = control.lead;
  controller.axis_count = plant.actuators.size();
  for (size_t a = 0; a < plant.actuators.size(); ++a) {
    cmac::ControlJob::Axis& axis = controller.axes[a];
    axis.proportional = gain_of(control.kp[a]);
    axis.derivative = gain_of(control.kd[a]);
    axis.effort_of_result = gain_of(network.scales[a].unit / registers.unit);
    axis.error_of_effort = gain_of(registers.unit / network.scales[a].unit);
    axis.dead_zone = registers.encode(control.dead_zone *
                                      std::max(plant.actuators[a].high, -plant.actuators[a].low));
    if (plan.scenario.training.epochs == 0) axis.dead_zone = INT32_MAX;
    for (size_t q = 0, input = a * kWantedQuantities; q < kWantedQuantities; ++q, ++input) {
      const auto [low, high] = network.ranges[input];
      axis.inputs[q] = {registers.encode(low),
                        gain_of(network.steps(input) * registers.unit / (high - low))};
    }
  }
  return controller;
}

struct ControlLoop {
  const Plan& plan;
  const core::Design& design;
  platform::Plant plant = named_plant(plan.scenario.control.plant);
  platform::PlantSettings settings = plant_settings(plan, plant);
  cmac::ControlJob controller = controller_for(plan, plant);

  // The wanted position less the true one. The rows are the wanted motion of one trial.
  double error(const PlantRecord& record, size_t sample, size_t axis) const {
    return plan.data->train.input(sample % settings.trial_samples,
                                  cmac::plant::kWantedQuantities * axis) -
           record.samples[sample].sensors[2 * axis];
  }

  PlantRecord run(const RunOptions& options) const {
    const uint32_t samples = controller.schedule.samples();
    testbench::Job job = online_job(plan, design);
    job.application.assign(reinterpret_cast<const char*>(&controller), sizeof controller);
    testbench::Rv32Options rv32 = rv32_options(plan.scenario, options);
    rv32.cpu.cycle_limit = model::kNever;  // the driver bounds its waits, and the schedule the loop
    uint64_t taken = 0;
    PlantRecord record =
        run_with_plant(design, simulation_options(plan.scenario, options), rv32,
                       firmware_with_job(testbench::built_firmware("control"), job, rv32), plant,
                       settings, [&](const auto&) {
                         if (++taken % settings.trial_samples == 0)
                           show(options.progress, "Simulating", 1.0 * taken / samples);
                       });
    // The firmware takes one more, to find that it is over.
    record.samples.resize(std::min<size_t>(record.samples.size(), samples));
    return record;
  }
};

// Over every axis and sampling instant of each trial.
std::vector<double> trial_errors(const ControlLoop& loop, const PlantRecord& record) {
  const size_t length = loop.settings.trial_samples;
  std::vector<double> errors(record.samples.size() / length);
  for (size_t i = 0; i < errors.size() * length; ++i) {
    for (size_t axis = 0; axis < loop.plant.actuators.size(); ++axis)
      errors[i / length] += std::pow(loop.error(record, i, axis), 2);
  }
  for (double& error : errors) error = std::sqrt(error / length / loop.plant.actuators.size());
  return errors;
}

// Each axis's error through the last trial, at few enough instants to draw.
Json last_trial_json(const ControlLoop& loop, const PlantRecord& learning,
                     const PlantRecord& feedback_only) {
  constexpr size_t kMostPoints = 200;
  const platform::Plant& plant = loop.plant;
  const size_t length = loop.settings.trial_samples;
  Json json;
  for (size_t i = 0; i < length; i += (length + kMostPoints - 1) / kMostPoints) {
    json["seconds"].push_back(loop.settings.sample_seconds * i);
    for (size_t axis = 0; axis < plant.actuators.size(); ++axis) {
      const auto error_in = [&](const PlantRecord& record) {
        return loop.error(record, record.samples.size() - length + i, axis);
      };
      json["error"][plant.actuators[axis].name].push_back(error_in(learning));
      json["pd_error"][plant.actuators[axis].name].push_back(error_in(feedback_only));
    }
  }
  return json;
}

void write_control_table(std::ostream& out, const ControlLoop& loop, const PlantRecord& learning) {
  const platform::Plant& plant = loop.plant;
  table::CsvWriter csv(out);
  csv.text("time (s)");
  for (size_t axis = 0; axis < plant.actuators.size(); ++axis) {
    const platform::Signal& actuator = plant.actuators[axis];
    csv.text(fmt::format("{} error ({})", actuator.name, plant.sensors[2 * axis].unit));
    csv.text(fmt::format("{} effort ({})", actuator.name, actuator.unit));
  }
  csv.end_row();
  for (size_t i = 0; i < learning.samples.size(); ++i) {
    csv.number(loop.settings.sample_seconds * i);
    for (size_t axis = 0; axis < plant.actuators.size(); ++axis) {
      csv.number(loop.error(learning, i, axis));
      csv.number(learning.samples[i].actuators[axis]);
    }
    csv.end_row();
  }
}

void add_control(Results& results, const ControlLoop& loop, const PlantRecord& learning,
                 const PlantRecord& feedback_only) {
  const cmac::ControlSchedule& schedule = loop.controller.schedule;
  const std::vector<double> errors = trial_errors(loop, learning);
  const std::vector<double> pd_errors = trial_errors(loop, feedback_only);
  const auto beside_pd = [](double error, double pd_error) -> Json {
    return {{"rmse", error}, {"pd_rmse", pd_error}, {"improvement", pd_error / error}};
  };
  Json json = {{"unit", loop.plant.sensors[0].unit},
               {"learned", beside_pd(errors.at(schedule.trials_before_change - 1),
                                     pd_errors.at(kBaselineTrials - 1))}};
  if (schedule.trials_before_change < schedule.trials) {
    json["changed"] = beside_pd(errors.at(schedule.trials_before_change), pd_errors.back());
    json["recovered"] = beside_pd(errors.back(), pd_errors.back());
  }
  uint64_t served = 0;
  for (const auto& [cycles, count] : learning.latency) served += count;
  json.update(loop_timing_json(loop.settings, learning));
  json.update({{"missed_samples", schedule.samples() - served},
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
  const ControlLoop loop{plan, results.design};
  refuse_long_rtl_run(loop.settings, loop.controller.schedule.samples(), options.backend,
                      "control.trials");
  const PlantRecord learning = loop.run(options);
  add_firmware_run(results, learning.firmware, options);
  if (options.folder != nullptr)
    write_control_table(options.folder->open("control.csv"), loop, learning);
  if (!learning.firmware.simulation.failure.empty()) return results;
  results.network.weights =
      learning.firmware.weights.empty() ? starting_weights(plan) : learning.firmware.weights;

  ControlLoop alone = loop;
  cmac::ControlSchedule& schedule = alone.controller.schedule;
  alone.controller.feeds_forward = 0;
  schedule.trials = kBaselineTrials * (schedule.trials_before_change < schedule.trials ? 2 : 1);
  schedule.trials_before_change = kBaselineTrials;
  if (schedule.trials != kBaselineTrials)
    alone.settings.load_from = kBaselineTrials * alone.settings.trial_samples;
  const PlantRecord feedback_only = alone.run({Backend::kTlm});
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
  FigureNames names = loop_figures(problem, backend);
  declare(names, {"control.{learned,changed,recovered}.{rmse,pd_rmse,improvement}"});
  return names;
}

}  // namespace

FigureNames loop_figures(const Problem& problem, Backend backend) {
  if (!is_timed(backend)) {
    throw InputError("--backend " + kBackendNames[static_cast<size_t>(backend)],
                     "a control loop depends on time", "Use both, tlm or rtl");
  }
  FigureNames names = plan_figures(problem.request, backend);
  declare_simulation(names, backend);
  declare_plant_record(names);
  return names;
}

Experiment control_experiment() { return {control_files, control_figures, run_control}; }

}  // namespace cmacsim
