#include "cmacsim/explore/measure.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/estimator.hpp"
#include "cmacsim/processors.hpp"
#include "cmacsim/results_json.hpp"

namespace cmacsim::explore {
namespace {

constexpr size_t kTrainedRows = cmac::TrainAndTestJob::kBatch;
constexpr size_t kRowsWithConflicts = 8192;

// Evenly spaced training rows. Only the shared layout's timing depends on them, so it gets more.
Dataset timing_rows(const Rows& train, bool shared) {
  const Rows rows = train.thinned_to(shared ? kRowsWithConflicts : kTrainedRows);
  return {{},
          rows.where([](size_t row) { return row < kTrainedRows; }),
          rows.where([](size_t row) { return row >= kTrainedRows; }),
          {}};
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
void add_times(Figures& figures, const Scenario& scenario) {
  const double fmax_mhz = figures.at(figure::kFmax);
  const double clock = scenario.has("platform.clock_mhz")
                           ? std::min(scenario.platform.clock_mhz, fmax_mhz)
                           : fmax_mhz;
  const auto nanoseconds = [&](const char* cycles) {
    return to_hundredths(1000 * figures.at(cycles) / clock);
  };
  figures[figure::kClock] = clock;
  figures[figure::kMedianNs] = nanoseconds(figure::kMedianCycles);
  figures[figure::kWorstNs] = nanoseconds(figure::kWorstCycles);
  figures[figure::kNsPerRecall] = nanoseconds(figure::kCyclesPerRecall);
}

}  // namespace

const testbench::Histogram& recall_latency(const Scenario& resolved,
                                           const testbench::JobResult& run) {
  return resolved.network.variant != cmac::Variant::kPlain ? run.end_to_end_latency
                                                           : run.recall_latency;
}

Candidate::Candidate(const Scenario& resolved, const Rows& train, const RowStatistics& statistics)
    : scenario_(resolved) {
  const Dataset rows = timing_rows(train, resolved.network.layout == core::Layout::kShared);
  // A composite network then grows to its full size within the job.
  scenario_.training.epochs = 1;
  scenario_.training.goal_rmse.reset();
  RowStatistics of_job = statistics;
  of_job.rows = rows.train.size();
  const ScaledNetwork network = initial_network(scenario_, of_job);
  job_ = job_for(scenario_, rows, network,
                 core::design_for(resident_networks(network), scenario_.accelerator));
}

Figures Candidate::count_cycles(Backend backend) const {
  const bool composite = scenario_.network.variant != cmac::Variant::kPlain;
  bool trained = false;
  double passes = 0;  // through the overlays, after training
  testbench::JobHooks hooks;
  if (composite) {
    hooks.epoch = [&](uint32_t, const std::vector<int32_t>&) { trained = true; };
    hooks.operation = [&](const testbench::Operation& operation) {
      if (trained) passes += operation.kind == cmac::Kind::kRecall ? 1 : 2;
    };
  }
  RunOptions options;
  options.backend = backend;
  Results findings;
  const testbench::JobResult run = run_on_processor(scenario_, job_, options, hooks, findings);
  if (!run.simulation.passed()) throw std::runtime_error(run.simulation.failure);
  const Json end_to_end = latency_json(run.end_to_end_latency);
  const Json recall = latency_json(recall_latency(scenario_, run));
  const double passes_each = composite ? passes / (job_.train.rows + job_.test.rows) : 1;
  return {{figure::kMedianCycles, recall["p50"]},
          {figure::kWorstCycles, recall["max"]},
          {figure::kEndToEndCycles, end_to_end["max"]},
          {figure::kCyclesPerRecall, run.cycles_per_recall},
          {figure::kCyclesPerTrain, run.cycles_per_train},
          {figure::kAccesses, to_hundredths(passes_each * weights_in_a_pass(job_.design))}};
}

Figures Candidate::measure() const {
  const Estimate area = estimate(job_.design);
  Figures figures = count_cycles(Backend::kTlm);
  figures[figure::kMemory] = job_.design.kib();
  figures[figure::kLogicCells] = area.logic_cells;
  figures[figure::kRamBlocks] = area.ram_blocks;
  figures[figure::kFmax] = to_hundredths(area.fmax_mhz);
  add_times(figures, scenario_);
  return figures;
}

double Candidate::cycle_error(const Figures& swept) const {
  double largest = 0;
  for (const auto& [name, cycles] : count_cycles(Backend::kRtl)) {
    largest = std::max(largest, std::abs(cycles - swept.at(name)));
  }
  return largest;
}

}  // namespace cmacsim::explore
