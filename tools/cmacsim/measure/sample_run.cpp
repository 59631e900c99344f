#include "cmacsim/measure/sample_run.hpp"

#include "cmacsim/measure/firmware.hpp"
#include "cmacsim/network/composer.hpp"
#include "testbench/cosim/rv32_job.hpp"
#include "testbench/harness/host_job.hpp"

namespace cmacsim {

testbench::Job sample_job(Scenario scenario, const Rows& train, const Network& network,
                          size_t trained_rows, size_t recalled_rows) {
  const Rows rows = train.thinned_to(recalled_rows);
  const Dataset data{{},
                     rows.where([&](size_t row) { return row < trained_rows; }),
                     rows.where([&](size_t row) { return row >= trained_rows; })};
  // An untrained composite network then grows to its full size within the job.
  scenario.training.epochs = 1;
  scenario.training.goal_rmse = 0;
  return job_for(
      scenario, data,
      network.weights.empty() ? scheduled(network, scenario.training, data.train.size()) : network,
      network.design(scenario.accelerator));
}

SampleRun run_sample(const Scenario& scenario, const testbench::Job& job,
                     const testbench::SimulationOptions& options) {
  Events recall{0, 1, 0};
  Events step{0, 1, 1};
  bool is_trained = false;
  testbench::JobHooks hooks;
  if (job.composite) {
    recall = step = {0, 0, 0};
    hooks.epoch = [&](uint32_t, const std::vector<int32_t>&) { is_trained = true; };
    hooks.operation = [&](const testbench::Operation& operation) {
      Events& events = is_trained ? recall : step;
      const double share = 1.0 / (job.train.rows + is_trained * job.test.rows);
      events.commands += share;
      events.learning_commands += operation.kind == cmac::Kind::kRecall ? 0 : share;
    };
  }
  testbench::JobResult ran =
      scenario.platform.cpu == Cpu::kHost
          ? testbench::run_job(job, options, hooks)
          : testbench::run_rv32_job(job, options, rv32_options(scenario, {}), hooks).job;
  if (!ran.simulation.passed()) throw ToolError(ran.simulation.failure);
  recall.cycles = ran.cycles_per_recall;
  step.cycles = ran.cycles_per_train;
  return {std::move(ran), recall, step};
}

}  // namespace cmacsim
