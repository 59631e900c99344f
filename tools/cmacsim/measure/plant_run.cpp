#include "cmacsim/measure/plant_run.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cmacsim/measure/timing.hpp"
#include "cmacsim/network/fixed_scaling.hpp"
#include "table/csv_writer.hpp"

namespace cmacsim {
namespace {

void write_samples(std::ostream& out, const platform::Plant& plant, double sample_seconds,
                   const std::vector<platform::PlantSample>& samples) {
  table::CsvWriter csv(out);
  csv.text("time (s)");
  for (const auto* signals : {&plant.sensors, &plant.actuators}) {
    for (const platform::Signal& signal : *signals)
      csv.text(signal.name + (signal.unit.empty() ? "" : " (" + signal.unit + ")"));
  }
  if (plant.task() != nullptr) csv.text("reward").text("episode");
  csv.end_row();
  double episode = 1;
  for (size_t i = 0; i < samples.size(); ++i) {
    csv.number(sample_seconds * i);
    for (const double value : samples[i].sensors) csv.number(value);
    for (const double value : samples[i].actuators) csv.number(value);
    if (plant.task() != nullptr) csv.number(samples[i].reward).number(episode);
    csv.end_row();
    episode += samples[i].episode != CMACSIM_RUNNING;
  }
}

void add_episodes(Results& results, const std::vector<platform::PlantSample>& samples) {
  std::vector<uint32_t> steps;
  std::vector<double> returns;
  size_t ended = 0;
  size_t first = 0;
  double reward = 0;
  for (size_t i = 0; i < samples.size(); ++i) {
    reward += samples[i].reward;
    if (samples[i].episode == CMACSIM_RUNNING) continue;
    steps.push_back(i - std::exchange(first, i + 1));
    returns.push_back(std::exchange(reward, 0));
    ended += samples[i].episode == CMACSIM_ENDED;
  }
  if (steps.empty()) return;
  const auto late_mean = [](const auto& values) {
    const size_t from = values.size() / 2;
    return std::accumulate(values.begin() + from, values.end(), 0.0) / (values.size() - from);
  };
  results.figures["learning"] = {{"episodes", steps.size()},
                                 {"cut_off", steps.size() - ended},
                                 {"mean_steps", late_mean(steps)},
                                 {"mean_return", late_mean(returns)},
                                 {"steps", steps},
                                 {"returns", returns}};
}

}  // namespace

platform::PlantSettings plant_settings(const Plan& plan, const platform::Plant& plant) {
  const ControlSection& control = plan.scenario.control;
  platform::PlantSettings settings;
  settings.sample_seconds = 1 / control.sample_hz;
  if (const cmacsim_tracking* tracking = plant.tracking()) {
    settings.trial_samples = std::max(1.0, std::round(control.sample_hz * tracking->period));
    settings.sample_seconds = tracking->period / settings.trial_samples;
    settings.load = control.load;
    if (control.change_after < control.trials)
      settings.load_from = control.change_after * settings.trial_samples;
  }
  const double cycles = plan.scenario.platform.clock_mhz * 1e6 * settings.sample_seconds;
  refuse_if(cycles < 1, "control.sample_hz", "this is faster than the clock; lower it");
  settings.sample_cycles = std::llround(cycles);
  settings.seed = plan.scenario.training.seed;
  settings.disturbance = control.disturbance;
  settings.most_steps = control.max_steps;
  return settings;
}

void refuse_long_rtl_run(const platform::PlantSettings& settings, double samples, Backend backend,
                         const char* length_key) {
  constexpr double kMostRtlCycles = 2e9;  // a quarter of an hour or more
  const double cycles = samples * settings.sample_cycles;
  refuse_if(backend != Backend::kTlm && cycles > kMostRtlCycles, "platform.clock_mhz",
            fmt::format("the RTL gets every clock, and this run may have {:.3g} of them; use a "
                        "slower clock, fewer {}, or --backend tlm",
                        cycles, length_key));
}

testbench::Job online_job(const Plan& plan, const core::Design& design) {
  testbench::Job job;
  job.design = design;
  job.transfer = plan.scenario.platform.transfer;
  job.initial_weights = plan.network.weights;
  job.scaling = fixed_scaling(plan.network, true);
  return job;
}

Json loop_timing_json(const platform::PlantSettings& settings,
                      const testbench::PlantRecord& record) {
  return {{"sample_cycles", settings.sample_cycles},
          {"latency", latency_json(record.latency)},
          {"missed_samples", record.missed_samples}};
}

void add_plant_record(Results& results, const platform::Plant& plant,
                      const platform::PlantSettings& settings, const testbench::PlantRecord& record,
                      const RunOptions& options) {
  if (options.folder != nullptr)
    write_samples(options.folder->open("control.csv"), plant, settings.sample_seconds,
                  record.samples);
  if (record.samples.empty()) return;
  results.figures["control"] = loop_timing_json(settings, record);
  if (record.latency.empty())
    results.note("The firmware never applied an actuator, so the plant ran on its own.");
  add_episodes(results, record.samples);
  if (record.samples.size() == testbench::PlantRecord::kMostSamples)
    results.note(fmt::format("control.csv and the episodes cover the first {} samples.",
                             record.samples.size()));
}

void declare_plant_record(FigureNames& names) {
  declare(names, {"control.{sample_cycles,missed_samples}", "control.latency" + kPercentiles,
                  "learning.{episodes,cut_off,mean_steps,mean_return}"});
}

}  // namespace cmacsim
