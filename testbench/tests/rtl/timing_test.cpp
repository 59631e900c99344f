// The cycle figures of docs/hardware.md, as the RTL shows them.
#include "jobs.hpp"

using namespace cmacsim;
using namespace cmacsim::testbench;

namespace {

const std::pair<uint32_t, uint32_t> kOverlaysAndLanes[] = {{32, 4}, {32, 32}, {117, 16}, {6, 1}};

SimulationOptions rtl_alone() {
  SimulationOptions options;
  options.backend = Backend::kRtl;
  return options;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_recall_into_an_idle_pipeline) {
  for (const auto& [overlays, lanes] : kOverlaysAndLanes) {
    const Job job = random_job(streaming_design(plain_settings(overlays), lanes), 50, 1);
    const Histogram latency = run_job(job, rtl_alone()).recall_latency;
    BOOST_TEST_REQUIRE(latency.size() == 1);
    BOOST_TEST(latency.begin()->first == core::beats(overlays, lanes) + cmac::clog2(lanes) + 16);
  }
}

BOOST_AUTO_TEST_CASE(the_short_pipeline_takes_ten_cycles_fewer) {
  core::Hardware hardware;
  hardware.pipeline = cmac::Depth::kShort;
  const Job job = random_job(core::design_for({core::describe(plain_settings())}, hardware), 50, 1);
  const JobResult result = run_job(job, {});
  require_exact(result.simulation);
  check_against_sequential_lms(job, result);
  BOOST_TEST((result.recall_latency == Histogram{{8 + 2 + 6, 100}}));
}

BOOST_AUTO_TEST_CASE(overlapped_learning_waits_only_for_a_shared_weight) {
  constexpr uint32_t kRows = 1000;
  core::Settings settings = plain_settings();
  settings.weights = 65536;
  core::Hardware hardware;
  hardware.stream = hardware.overlap_training = true;
  Job job = random_job(core::design_for({core::describe(settings)}, hardware), kRows, 1);
  job.transfer = Transfer::kStream;
  const auto cycles_a_step = [&](const SimulationOptions& options) {
    std::vector<uint64_t> ends;
    JobHooks hooks;
    hooks.operation = [&](const Operation& operation) { ends.push_back(operation.end_cycle); };
    const JobResult result = run_job(job, options, hooks);
    BOOST_TEST(result.simulation.passed());
    check_against_sequential_lms(job, result);
    return (ends.at(kRows - 1) - ends[0]) / (kRows - 1.0);
  };
  const double scattered = cycles_a_step({});
  BOOST_TEST((scattered > 8 && scattered < 9), scattered);

  SimulationOptions on_model;
  on_model.backend = Backend::kTlm;
  job.design.build.single_port = 1;
  BOOST_TEST(cycles_a_step(on_model) < 16.5);
  job.design.build.single_port = 0;
  std::fill(job.train.codes.begin(), job.train.codes.end(), 77);
  BOOST_TEST(cycles_a_step({}) == 18);
}

BOOST_AUTO_TEST_CASE(a_slow_clock_changes_no_cycle) {
  const Job job = random_job(streaming_design(plain_settings(4)), 1000, 6000);
  SimulationOptions options;
  options.backend = Backend::kTlm;
  options.bus_wait_states = 1000;
  const JobResult usual = run_job(job, options);
  options.clock_mhz = 0.001;
  const JobResult slow = run_job(job, options);
  constexpr uint64_t kPicosecondsInCycle = 1'000'000'000;
  BOOST_TEST(slow.simulation.cycles > UINT64_MAX / kPicosecondsInCycle);
  BOOST_TEST(slow.simulation.cycles == usual.simulation.cycles);
  BOOST_TEST(slow.cycles_per_recall == usual.cycles_per_recall);
  BOOST_TEST((slow.end_to_end_latency == usual.end_to_end_latency));
}

BOOST_AUTO_TEST_CASE(streaming_runs_at_the_limit_even_on_the_same_weights) {
  constexpr uint32_t kRows = 400;
  for (const auto& [overlays, lanes] : kOverlaysAndLanes) {
    Job job = random_job(streaming_design(plain_settings(overlays), lanes), kRows, 1);
    std::fill(job.train.codes.begin(), job.train.codes.end(), 77);
    job.transfer = Transfer::kStream;
    std::vector<uint64_t> ends;
    JobHooks hooks;
    hooks.operation = [&](const Operation& operation) { ends.push_back(operation.end_cycle); };
    check_against_sequential_lms(job, run_job(job, rtl_alone(), hooks));
    BOOST_TEST_REQUIRE(ends.size() == 3 * kRows);
    const uint32_t beats = core::beats(overlays, lanes);
    BOOST_TEST(ends[kRows - 1] - ends[0] == (kRows - 1) * (beats + cmac::clog2(lanes) + 8));
    BOOST_TEST(ends.back() - ends[kRows] == (2 * kRows - 1) * beats);
  }
}

BOOST_AUTO_TEST_CASE(the_benchmark_baseline_under_sc_clock_is_exact_too) {
  Job job = random_job(streaming_design(plain_settings()), 200, 1);
  SimulationOptions options;
  options.under_sc_clock = true;
  for (const Transfer transfer : {Transfer::kPoll, Transfer::kStream}) {
    job.transfer = transfer;
    require_exact(run_job(job, options).simulation);
  }
}

BOOST_AUTO_TEST_CASE(more_banks_mean_fewer_conflicts) {
  core::Settings settings = plain_settings();
  settings.layout = core::Layout::kShared;
  SimulationOptions options;
  options.backend = Backend::kTlm;
  const auto conflicts_per_recall = [&](uint32_t banks) {
    core::Hardware hardware;
    hardware.banks = banks;
    const Job job = random_job(core::design_for({core::describe(settings)}, hardware), 500, 0);
    return run_job(job, options).counters[static_cast<int>(cmac::Counter::kStallConflict)] / 1000.0;
  };
  BOOST_TEST(conflicts_per_recall(1) == 24);
  // No worse than chance: the fullest of 4 banks gets 2.125 of 4 random requests, on average.
  BOOST_TEST(conflicts_per_recall(4) < 8 * 1.125);
  BOOST_TEST(conflicts_per_recall(16) < conflicts_per_recall(4));
  BOOST_TEST(conflicts_per_recall(16) > 0);
}
