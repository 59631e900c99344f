#include "cmacsim/control/control_results.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/control/control_setup.hpp"
#include "cmacsim/processors.hpp"
#include "cmacsim/results_json.hpp"
#include "table/csv_writer.hpp"

namespace cmacsim {
namespace {

constexpr uint32_t kBaselineTrials = 2;

// Over every axis and sampling instant of each trial.
std::vector<double> trial_errors(const testbench::ControlLoop& loop,
                                 const testbench::ControlRecord& record) {
  const size_t length = loop.settings.schedule.trial_samples;
  std::vector<double> errors(record.samples.size() / length);
  for (size_t i = 0; i < errors.size() * length; ++i) {
    for (const double error : record.samples[i].errors) errors[i / length] += error * error;
  }
  for (double& error : errors) error = std::sqrt(error / length / loop.plant.axes.size());
  return errors;
}

uint64_t missed_samples(const ControlResults& control) {
  uint64_t served = 0;
  for (const auto& [cycles, count] : control.learning.latency) served += count;
  return control.loop.settings.schedule.samples() - served;
}

// Each axis's error through the last trial, at few enough instants to draw.
Json last_trial_json(const ControlResults& control) {
  constexpr size_t kMostPoints = 200;
  const platform::Plant& plant = control.loop.plant;
  const size_t length = control.loop.settings.schedule.trial_samples;
  Json json;
  for (size_t i = 0; i < length; i += (length + kMostPoints - 1) / kMostPoints) {
    json["seconds"].push_back(plant.period * i / length);
    for (size_t axis = 0; axis < plant.axes.size(); ++axis) {
      const auto error_in = [&](const testbench::ControlRecord& record) {
        return record.samples[record.samples.size() - length + i].errors[axis];
      };
      json["error"][plant.axes[axis].name].push_back(error_in(control.learning));
      json["pd_error"][plant.axes[axis].name].push_back(error_in(control.feedback_only));
    }
  }
  return json;
}

void note_control(ControlResults& control) {
  if (trial_errors(control.loop, control.learning).back() >=
      trial_errors(control.loop, control.feedback_only).back()) {
    control.results.notes.emplace_back(
        "The loop ends no better than under PD control alone. It may be too slow for its gains; "
        "otherwise lower training.rate, or change control.lead.");
  }
}

}  // namespace

ControlResults evaluate_control(const Scenario& resolved, const RunOptions& options) {
  constexpr double kMostRtlCycles = 2e9;  // a quarter of an hour or more
  ControlResults control;
  Results& results = control.results;
  results.backend = options.backend;
  results.values_only = options.values_only;
  results.network = control_network(resolved);
  control.loop = control_loop(resolved, results.network);
  results.design = control.loop.design;
  const cmac::ControlSchedule schedule = control.loop.settings.schedule;
  const double cycles =
      static_cast<double>(control.loop.settings.sample_cycles) * schedule.samples();
  if (options.backend != Backend::kTlm && cycles > kMostRtlCycles) {
    throw core::SettingError(
        "platform.clock_mhz",
        fmt::format("the RTL gets every clock, and this run has {:.3g} of them; use a slower "
                    "clock, fewer control.trials, or --backend tlm",
                    cycles));
  }

  const testbench::Rv32Options rv32 = rv32_options(resolved, options);
  const auto run = [&](const testbench::ControlLoop& loop, const RunOptions& how) {
    testbench::ControlRecord record =
        run_control_loop(loop, simulation_options(resolved, how), rv32, [&](double fraction_done) {
          if (how.progress) how.progress("Simulating", fraction_done);
        });
    note_firmware(results, record.firmware, rv32);
    return record;
  };
  control.learning = run(control.loop, options);
  results.timing.emplace().simulation = control.learning.firmware.simulation;
  if (!control.learning.firmware.simulation.failure.empty()) return control;

  testbench::ControlLoop alone = control.loop;
  alone.feeds_forward = false;
  alone.settings.schedule.trials_before_change = kBaselineTrials;
  alone.settings.schedule.trials =
      kBaselineTrials * (schedule.trials_before_change < schedule.trials ? 2 : 1);
  RunOptions on_model;
  on_model.backend = Backend::kTlm;
  control.feedback_only = run(alone, on_model);
  if (control.is_complete()) note_control(control);
  return control;
}

Json control_json(const ControlResults& control) {
  const cmac::ControlSchedule& schedule = control.loop.settings.schedule;
  const std::vector<double> errors = trial_errors(control.loop, control.learning);
  const std::vector<double> pd_errors = trial_errors(control.loop, control.feedback_only);
  const auto beside_pd = [](double error, double pd_error) -> Json {
    return {{"rmse", error}, {"pd_rmse", pd_error}, {"improvement", pd_error / error}};
  };
  Json json = {{"unit", control.loop.plant.position_unit},
               {"learned", beside_pd(errors.at(schedule.trials_before_change - 1),
                                     pd_errors.at(kBaselineTrials - 1))}};
  if (schedule.trials_before_change < schedule.trials) {
    json["changed"] = beside_pd(errors.at(schedule.trials_before_change), pd_errors.back());
    json["recovered"] = beside_pd(errors.back(), pd_errors.back());
  }
  json["sample_cycles"] = control.loop.settings.sample_cycles;
  json["latency"] = latency_json(control.learning.latency);
  json["missed_samples"] = missed_samples(control);
  json["trial_rmse"] = errors;
  json["last_trial"] = last_trial_json(control);
  return json;
}

Json example_control_json() {
  ControlResults control;
  control.loop.settings.schedule = {1, 2, 1};
  control.learning.samples.resize(2);
  control.feedback_only = control.learning;
  return control_json(control);
}

void write_control_table(std::ostream& out, const ControlResults& control) {
  const platform::Plant& plant = control.loop.plant;
  table::CsvWriter csv(out);
  csv.text("time (s)");
  for (const platform::Plant::Axis& axis : plant.axes) {
    csv.text(fmt::format("{} error ({})", axis.name, plant.position_unit));
    csv.text(fmt::format("{} effort ({})", axis.name, plant.effort_unit));
  }
  csv.end_row();
  for (size_t i = 0; i < control.learning.samples.size(); ++i) {
    csv.number(plant.period * i / control.loop.settings.schedule.trial_samples);
    for (size_t axis = 0; axis < plant.axes.size(); ++axis) {
      csv.number(control.learning.samples[i].errors[axis]);
      csv.number(control.learning.samples[i].efforts[axis]);
    }
    csv.end_row();
  }
}

}  // namespace cmacsim
