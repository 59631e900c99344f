#include "cmacsim/experiment/online.hpp"

#include <fmt/format.h>

#include "cmacsim/measure/firmware.hpp"
#include "cmacsim/measure/sample_run.hpp"

namespace cmacsim {
namespace {

Results run_online(const Plan& plan, const RunOptions& options) {
  constexpr double kUsualShareOfRange = 0.01;
  Results results(plan, options);
  const Rows& rows = plan.data->train;
  if (is_timed(options.backend))
    run_application(results, plan.scenario,
                    sample_job(plan.scenario, rows, plan.network, rows.size(), rows.size()),
                    options, {});
  results.network.weights = starting_weights(plan);
  results.note(
      fmt::format("There is no table, so {}the weights stay as they started. "
                  "To learn{}, run your firmware with cmacsim cosim.",
                  is_timed(options.backend) ? "cycles are counted on made-up rows, and " : "",
                  plan.scenario.control.active() ? " with the plant" : ""));
  const core::InputRange range = plan.data->statistics.targets[0];
  add_smallest_error(results, plan, kUsualShareOfRange * (range.high - range.low),
                     "a hundredth of the output's range");
  return results;
}

std::vector<std::string> online_files(const Request& request, const RunOptions& options) {
  if (options.log)
    throw InputError("--log", "with no table there are only made-up operations", "Leave this out");
  std::vector<std::string> names = {"weights.cmac"};
  for (const std::string& name : rv32_files(options)) {
    if (request.platform.cpu == Cpu::kRv32 || request.control.active()) names.push_back(name);
  }
  return names;
}

FigureNames online_figures(const Problem& problem, Backend backend) {
  if (backend == Backend::kReference)
    throw InputError("--backend reference", "with no table there is nothing for it to learn",
                     "Use another back end");
  FigureNames names = plan_figures(problem.request, backend);
  declare(names, {"effective.smallest_error"});
  if (is_timed(backend)) declare_application(names, problem.request, backend);
  return names;
}

}  // namespace

Experiment online_experiment() { return {online_files, online_figures, run_online}; }

void add_smallest_error(Results& results, const Plan& plan, double usual_error,
                        const char* what_that_is) {
  const double rate = results.figure("/effective/rate");
  if (rate == 0 || plan.scenario.training.epochs == 0) return;
  const double smallest = plan.network.scales[0].unit * plan.scenario.network.overlays / (2 * rate);
  results.figures["effective"]["smallest_error"] = smallest;
  if (smallest <= usual_error || usual_error == 0) return;
  results.note(fmt::format(
      "Steps round to nothing: an error under {:.3g} moves no weight, and {} is {:.3g}. Raise "
      "accelerator.weight_bits or training.rate, or narrow network.output_range.",
      smallest, what_that_is, usual_error));
}

std::vector<int32_t> starting_weights(const Plan& plan) {
  const Network& network = plan.network;
  return network.weights.empty() ? std::vector<int32_t>(network.weight_count()) : network.weights;
}

}  // namespace cmacsim
