#include "testbench/verification/regression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "support/tool_runner.hpp"
#include "testbench/harness/scoreboard.hpp"
#include "testbench/random/dice.hpp"
#include "testbench/verification/shrink.hpp"

namespace cmacsim::testbench {
namespace {

class Regression {
 public:
  Regression(const core::Design& design, const RegressionPlan& plan)
      : design_(design), plan_(plan), seeds_(plan.seed) {}

  RegressionResult run() {
    if (plan_.replay) {
      run_case(*plan_.replay);
    } else {
      run_all_actions();
      run_long_streams();
    }
    return std::move(result_);
  }

 private:
  static constexpr uint64_t kActionsInCase = 250;

  void run_round(uint64_t actions) {
    constexpr uint64_t kResetsInRound = 8;
    constexpr uint64_t kActionsAfterReset = 5;
    run_case({seeds_.word(), actions, Traffic::kMixed});
    run_case({seeds_.word(), actions, Traffic::kPins});
    for (uint64_t reset = 0; reset * kActionsInCase < kResetsInRound * actions; ++reset) {
      run_case({seeds_.word(), kActionsAfterReset, Traffic::kReset});
    }
  }

  void run_all_actions() {
    for (uint64_t done = 0; done < plan_.actions; done += kActionsInCase) {
      run_round(std::min(kActionsInCase, plan_.actions - done));
    }
    // Streams alone would leave most of the logic at rest in a long run.
    while (!result_.failure && 10 * operations_ < plan_.operations) run_round(kActionsInCase);
  }

  void run_long_streams() {
    const bool streams = design_.build.stream_words != 0;
    const uint64_t operations_in_action = streams ? Stimulus::kLongestBatch : 1;
    while (!result_.failure && operations_ < plan_.operations) {
      const uint64_t actions = (plan_.operations - operations_) / operations_in_action + 2;
      run_case({seeds_.word(), std::min(actions, kActionsInCase),
                streams ? Traffic::kStreams : Traffic::kMixed});
    }
  }

  // The platform's settings follow from the seed too, so that a case's name says everything.
  SimulationOptions options_for(const Stimulus& stimulus) const {
    Dice dice(~stimulus.seed);
    SimulationOptions options;
    options.assertions = true;
    options.rtl_dir = plan_.rtl_dir;
    options.power_up_seed = dice.between(1, INT32_MAX);
    options.bus_wait_states = dice.pick({0, 0, 1, 3});
    options.stream_stall_percent = stimulus.traffic == Traffic::kStreams
                                       ? dice.pick({0, 0, 10, 40})
                                       : dice.pick({0, 20, 50, 90});
    options.stop_at_mismatch = true;
    if (plan_.with_coverage) options.coverage = scratch_.path() / "coverage.dat";
    return options;
  }

  void run_case(const Stimulus& stimulus) {
    if (result_.failure) return;
    SimulationOptions options = options_for(stimulus);
    options.waveform = plan_.waveform;
    options.stop_at_mismatch = plan_.waveform.empty();
    const StimulusResult run = run_stimulus(design_, stimulus, options);
    if (!run.simulation.passed()) return examine(stimulus, run.simulation);

    TrafficTotals& totals = result_.traffic[static_cast<size_t>(stimulus.traffic)];
    ++totals.cases;
    totals.operations += run.simulation.comparison->operations;
    totals.learning += run.tally.learning;
    totals.accesses += run.tally.accesses;
    totals.cycles += run.simulation.cycles;
    operations_ += run.simulation.comparison->operations;
    for (size_t group = 0; group < kBinGroups; ++group) {
      auto& hits = result_.bins[group];
      std::transform(hits.begin(), hits.end(), run.bins[group].begin(), hits.begin(), std::plus());
    }
    if (plan_.with_coverage) read_coverage(options.coverage, result_.code);
  }

  void examine(const Stimulus& stimulus, const SimulationResult& simulation) {
    FailedCase& failure =
        result_.failure.emplace(FailedCase{stimulus, stimulus.action_numbers().size(), simulation});
    if (!plan_.shrinks) return;
    if (!plan_.replay) {
      failure.stimulus = shrink(stimulus, [&](const Stimulus& smaller) {
        return !run_stimulus(design_, smaller, options_for(smaller)).simulation.passed();
      });
    }
    // Only a run to the end is sure to name the earliest mismatch.
    SimulationOptions options = options_for(failure.stimulus);
    options.stop_at_mismatch = false;
    failure.simulation = run_stimulus(design_, failure.stimulus, options).simulation;
    failure.last_accesses = accesses_until(failure.stimulus, failure.simulation.comparison.value());
  }

  std::vector<std::string> accesses_until(const Stimulus& stimulus, const Comparison& found) const {
    constexpr size_t kMostShown = 16;
    std::deque<std::string> lines;
    run_stimulus(design_, stimulus, options_for(stimulus), [&](const Event& event) {
      if (event.kind != EventKind::kAccess || event.cycle > found.first_mismatch_cycle) return;
      lines.push_back(describe_access(design_.build, event));
      if (lines.size() > kMostShown) lines.pop_front();
    });
    return {lines.begin(), lines.end()};
  }

  const core::Design& design_;
  const RegressionPlan& plan_;
  Dice seeds_;
  ScratchFolder scratch_;
  uint64_t operations_ = 0;
  RegressionResult result_;
};

// Roughly how many streamed operations the RTL simulates in a given time.
double streaming_speed(const cmac::Build& build) {
  constexpr double kPipelineCycles = 24;
  constexpr double kLogicOfAnyBuild = 20;
  const double beats = core::beats(build.overlays, build.lanes) * (1 + 2 * build.shared);
  const double sample_beats = build.stream_words != 0
                                  ? 1.0 * (build.input_words() + build.outputs) / build.stream_words
                                  : 1000;
  const double cycles = std::max({beats + 3, sample_beats, kPipelineCycles / build.result_depth});
  const uint32_t slice = build.inputs + build.outputs * (2 + 4 * build.basis);
  return 1 / (cycles * (kLogicOfAnyBuild + std::max(build.lanes, build.banks) * slice));
}

}  // namespace

RegressionResult run_regression(const core::Design& design, const RegressionPlan& plan) {
  return Regression(design, plan).run();
}

std::vector<uint64_t> share_operations(const std::vector<cmac::Build>& builds,
                                       uint64_t operations) {
  const auto weight = [](const cmac::Build& build) { return std::pow(streaming_speed(build), 2); };
  double all = 0;
  for (const cmac::Build& build : builds) all += weight(build);
  std::vector<uint64_t> shares(builds.size());
  std::transform(builds.begin(), builds.end(), shares.begin(), [&](const cmac::Build& build) {
    return std::ceil(weight(build) / all * operations);
  });
  return shares;
}

}  // namespace cmacsim::testbench
