#include "cmacsim/experiment/sarsa.hpp"

#include <cmath>

#include "cmacsim/data/motion.hpp"
#include "cmacsim/experiment/control.hpp"
#include "cmacsim/experiment/online.hpp"
#include "cmacsim/measure/firmware.hpp"
#include "cmacsim/measure/plant_run.hpp"
#include "firmware/sarsa_job.h"
#include "testbench/cosim/rv32_job.hpp"

namespace cmacsim {
namespace {

sarsa_job agent_for(const Scenario& scenario, const platform::Plant& plant) {
  constexpr double kFaintestTrace = 0.05;
  const ControlSection& control = scenario.control;
  const core::OutputScale registers{0, kUnitOfPlantRegisters};
  const double decay = control.discount * control.trace_decay;
  sarsa_job agent{};
  agent.episodes = control.episodes;
  while (scenario.training.epochs != 0 && agent.traces < SARSA_MOST_TRACES &&
         std::pow(decay, agent.traces) >= kFaintestTrace)
    ++agent.traces;
  agent.discount = registers.encode(control.discount);
  agent.trace_decay = registers.encode(decay);
  agent.exploration = registers.encode(control.exploration);
  agent.seed = scenario.training.seed;
  agent.actuator_count = plant.actuators.size();
  for (size_t at = 0; at < plant.actions.size(); ++at)
    agent.actions[at / agent.actuator_count][at % agent.actuator_count] =
        registers.encode(plant.actions[at]);
  return agent;
}

// Of those that are not 0.
double mean_reward_size(const std::vector<platform::PlantSample>& samples) {
  double sum = 0;
  double count = 0;
  for (const platform::PlantSample& sample : samples) {
    sum += std::abs(sample.reward);
    count += sample.reward != 0;
  }
  return count == 0 ? INFINITY : sum / count;
}

Results run_sarsa(const Plan& plan, const RunOptions& options) {
  const Scenario& scenario = plan.scenario;
  const ControlSection& control = scenario.control;
  Results results(plan, options);
  const platform::Plant plant = named_plant(control.plant);
  const platform::PlantSettings settings = plant_settings(plan, plant);
  const double most_samples = control.episodes * (control.max_steps + 1.0);
  refuse_if(most_samples > testbench::PlantRecord::kMostSamples, "control.episodes",
            "with control.max_steps, that may be over 2,000,000 samples; use fewer");
  refuse_long_rtl_run(settings, most_samples, options.backend, "control.episodes");

  const sarsa_job agent = agent_for(scenario, plant);
  testbench::Job job = online_job(plan, results.design);
  job.application.assign(reinterpret_cast<const char*>(&agent), sizeof agent);
  testbench::Rv32Options rv32 = rv32_options(scenario, options);
  rv32.cpu.cycle_limit = model::kNever;  // the driver bounds its waits, and the plant its episodes
  double episodes = 0;
  testbench::PlantRecord record =
      run_with_plant(results.design, simulation_options(scenario, options), rv32,
                     firmware_with_job(testbench::built_firmware("sarsa"), job, rv32), plant,
                     settings, [&](const platform::PlantSample& sample) {
                       if (sample.episode != CMACSIM_RUNNING)
                         show(options.progress, "Simulating", ++episodes / control.episodes);
                     });
  add_processor(results, record.firmware, scenario, options);
  add_latency(results, record.firmware.profile.in_accelerator, record.firmware.profile.end_to_end,
              scenario.platform);
  add_plant_record(results, plant, settings, record, options);
  add_smallest_error(results, plan, mean_reward_size(record.samples), "the mean size of a reward");
  results.network.weights =
      record.firmware.weights.empty() ? starting_weights(plan) : record.firmware.weights;
  return results;
}

std::vector<std::string> sarsa_files(const Request&, const RunOptions& options) {
  std::vector<std::string> names = rv32_files(options);
  names.insert(names.end(), {"control.csv", "weights.cmac"});
  return names;
}

FigureNames sarsa_figures(const Problem& problem, Backend backend) {
  FigureNames names = loop_figures(problem, backend);
  declare_processor(names);
  declare_latency(names, problem.request);
  declare(names, {"effective.smallest_error"});
  return names;
}

}  // namespace

Experiment sarsa_experiment() { return {sarsa_files, sarsa_figures, run_sarsa}; }

}  // namespace cmacsim
