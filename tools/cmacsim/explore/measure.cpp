#include "cmacsim/explore/measure.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cmacsim/estimator.hpp"
#include "cmacsim/results_json.hpp"

namespace cmacsim::explore {
namespace {

constexpr size_t kTrainedRows = cmac::TrainAndTestJob::kBatch;
constexpr size_t kRowsWithConflicts = 8192;

// Evenly spaced training rows. Only the shared layout's timing depends on them, so it gets more.
Dataset timing_rows(const Rows& train, bool shared) {
  const size_t all = train.size();
  const size_t wanted = std::min(all, shared ? kRowsWithConflicts : kTrainedRows);
  const Rows rows = train.where([&](size_t row) { return row * wanted % all < wanted; });
  return {{},
          rows.where([](size_t row) { return row < kTrainedRows; }),
          rows.where([](size_t row) { return row >= kTrainedRows; }),
          {}};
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

Candidate::Candidate(const Scenario& resolved, const Dataset& data, const RowStatistics& statistics)
    : scenario_(resolved),
      data_(data),
      network_(initial_network(resolved, statistics)),
      design_(core::design_for({network_.descriptor}, resolved.accelerator)) {}

Figures Candidate::count_cycles(Backend backend) const {
  testbench::Job job =
      job_for(scenario_, timing_rows(data_.train, design_.build.shared), network_, design_);
  job.epochs = 1;
  RunOptions options;
  options.backend = backend;
  const testbench::JobResult run = testbench::run_job(job, simulation_options(scenario_, options));
  if (!run.simulation.passed()) throw std::runtime_error(run.simulation.failure);
  const Json recall = latency_json(run.recall_latency);
  return {{figure::kMedianCycles, recall["p50"]},
          {figure::kWorstCycles, recall["max"]},
          {figure::kEndToEndCycles, latency_json(run.end_to_end_latency)["max"]},
          {figure::kCyclesPerRecall, run.cycles_per_recall},
          {figure::kCyclesPerTrain, run.cycles_per_train}};
}

Figures Candidate::measure() const {
  const cmac::Build& build = design_.build;
  const cmac::NetworkRegisters& registers = network_.descriptor.registers;
  const Estimate area = estimate(design_);
  Figures figures = count_cycles(Backend::kTlm);
  figures[figure::kMemory] = design_.physical_words() * build.outputs * build.weight_bits / 8192.0;
  figures[figure::kAccesses] = registers.overlay_count * registers.output_count;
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
