#include "cmacsim/explore/measure.hpp"

#include <algorithm>
#include <cmath>

#include "cmacsim/experiment/firmware.hpp"
#include "cmacsim/network/composer.hpp"
#include "cmacsim/target/estimator.hpp"

namespace cmacsim::explore {
namespace {

constexpr size_t kTrainedRows = cmac::TrainAndTestJob::kBatch;
constexpr size_t kRowsWithConflicts = 8192;

// Evenly spaced training rows. Only the shared layout's timing depends on them, so it gets more.
Dataset timing_rows(const Rows& train, bool shared) {
  const Rows rows = train.thinned_to(shared ? kRowsWithConflicts : kTrainedRows);
  return {{}, rows.where([](size_t row) { return row < kTrainedRows; }), rows.where([](size_t row) {
            return row >= kTrainedRows;
          })};
}

// The mean over the networks: a recall uses each equally, unless they are all of one size.
double weights_in_a_pass(const core::Design& design) {
  double weights = 0;
  for (const core::Descriptor& network : design.networks) {
    weights += network.registers.overlay_count * network.registers.output_count;
  }
  return weights / design.networks.size();
}

double to_hundredths(double value) { return std::round(100 * value) / 100; }

// At the estimated clock rate, or at the scenario's if that is slower.
void add_times(Figures& figures, const Request& request) {
  const double fmax_mhz = figures.at(figure::kFmax);
  const double clock =
      request.has("platform.clock_mhz") ? std::min(request.platform.clock_mhz, fmax_mhz) : fmax_mhz;
  const auto nanoseconds = [&](const char* cycles) {
    return to_hundredths(1000 * figures.at(cycles) / clock);
  };
  figures[figure::kClock] = clock;
  figures[figure::kMedianNs] = nanoseconds(figure::kMedianCycles);
  figures[figure::kWorstNs] = nanoseconds(figure::kWorstCycles);
  figures[figure::kEndToEndNs] = nanoseconds(figure::kEndToEndCycles);
  figures[figure::kNsPerRecall] = nanoseconds(figure::kCyclesPerRecall);
}

Figures count_cycles(const Plan& plan, const RunOptions& options) {
  Results results(plan, options);
  const Dataset rows =
      timing_rows(plan.data->train, plan.scenario.network.layout == core::Layout::kShared);
  // A composite network then grows to its full size within the job.
  Scenario scenario = plan.scenario;
  scenario.training.epochs = 1;
  scenario.training.goal_rmse = 0;
  const testbench::Job job =
      job_for(scenario, rows, scheduled(plan.network, scenario.training, rows.train.size()),
              results.design);
  bool trained = false;
  double passes = 0;  // through the overlays, after training
  testbench::JobHooks hooks;
  if (job.composite) {
    hooks.epoch = [&](uint32_t, const std::vector<int32_t>&) { trained = true; };
    hooks.operation = [&](const testbench::Operation& operation) {
      if (trained) passes += operation.kind == cmac::Kind::kRecall ? 1 : 2;
    };
  }
  const testbench::JobResult run = run_application(results, scenario, job, options, hooks);
  if (!run.simulation.passed()) throw std::runtime_error(run.simulation.failure);
  const double passes_each = job.composite ? passes / (job.train.rows + job.test.rows) : 1;
  return {{figure::kMedianCycles, results.figure("/latency/recall/p50")},
          {figure::kWorstCycles, results.figure("/latency/recall/max")},
          {figure::kEndToEndCycles, results.figure("/latency/end_to_end/max")},
          {figure::kCyclesPerRecall, run.cycles_per_recall},
          {figure::kCyclesPerTrain, run.cycles_per_train},
          {figure::kAccesses, to_hundredths(passes_each * weights_in_a_pass(job.design))}};
}

}  // namespace

Figures measure(const Plan& plan) {
  const core::Design design = plan.network.design(plan.scenario.accelerator);
  const Estimate area = estimate(design);
  Figures figures = count_cycles(plan, {Backend::kTlm});
  figures[figure::kMemory] = design.kib();
  figures[figure::kLogicCells] = area.logic_cells;
  figures[figure::kRamBlocks] = area.ram_blocks;
  figures[figure::kFmax] = to_hundredths(area.fmax_mhz);
  if (plan.network.is_composite()) figures[figure::kComposite] = 1;
  add_times(figures, plan.request);
  return figures;
}

double cycle_error(const Plan& plan, const Figures& swept, const std::filesystem::path& rtl_dir) {
  double largest = 0;
  for (const auto& [name, cycles] : count_cycles(plan, {Backend::kRtl, rtl_dir}))
    largest = std::max(largest, std::abs(cycles - swept.at(name)));
  return largest;
}

}  // namespace cmacsim::explore
