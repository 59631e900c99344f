#include "jobs.hpp"
#include "testbench/random/random_design.hpp"
#include "testbench/random/run_stimulus.hpp"

using namespace cmacsim;
using namespace cmacsim::testbench;

// A Latin square: any two of lanes, overlays and hash meet once.
BOOST_AUTO_TEST_CASE(a_million_operations_over_lanes_overlays_and_hashes) {
  const uint32_t lanes[] = {1, 4, 16};
  const uint32_t overlays[] = {6, 32, 117};
  const core::Hash hashes[] = {core::Hash::kMixed, core::Hash::kPolynomial, core::Hash::kNone};
  uint64_t operations = 0;
  uint64_t learning = 0;
  for (int cell = 0; cell < 9; ++cell) {
    core::Settings settings = plain_settings(overlays[cell / 3]);
    settings.hash = hashes[(cell + cell / 3) % 3];
    settings.rate = 0.9;
    if (settings.hash == core::Hash::kNone) settings.inputs = {{3 * settings.overlays}, {11}};
    Job job = random_job(streaming_design(settings, lanes[cell % 3]), 10000, 3);
    BOOST_TEST_CONTEXT(describe_build(job.design.build)) {
      for (const Transfer transfer : {Transfer::kPoll, Transfer::kInterrupt}) {
        job.transfer = transfer;
        const JobResult result = run_job(job, {});
        require_exact(result.simulation);
        check_against_sequential_lms(job, result);
        BOOST_TEST(result.counters[static_cast<int>(cmac::Counter::kSaturations)] > 0);
        BOOST_TEST(result.counters[static_cast<int>(cmac::Counter::kClampedInputs)] > 0);
        operations += result.simulation.comparison->operations;
        learning += job.train.rows * job.epochs;
      }
      const StimulusResult random = run_stimulus(job.design, {1, 2500}, {});
      require_exact(random.simulation);
      BOOST_TEST(random.tally.full_queue_polls > 0);
      BOOST_TEST(random.tally.interrupts > 0);
      operations += random.simulation.comparison->operations;
      learning += random.tally.learning;
    }
  }
  BOOST_TEST_MESSAGE(operations << " operations, " << learning << " of them learning");
  BOOST_TEST(operations >= 1000000);
  BOOST_TEST(learning >= 0.3 * operations);
}

BOOST_AUTO_TEST_CASE(each_feature_alone_with_the_streams_stalled) {
  using Change = void (*)(core::Settings&, core::Hardware&);
  const Change features[] = {
      [](auto& s, auto&) { s.layout = core::Layout::kShared; },
      [](auto& s, auto&) { s.hash = core::Hash::kRemainder, s.weights = 700; },
      [](auto& s, auto&) { s.outputs = 8; },
      [](auto& s, auto&) {
        s.inputs[1] = {4, false, {900, 20000, 21000}};
      },
      [](auto& s, auto&) {
        s.inputs = {{64, true}, {1000}, {3}};
      },
      [](auto& s, auto&) { s.smoothing = 0.1; },
      [](auto& s, auto&) { s.basis = core::Basis::kQuadratic; },
      [](auto& s, auto& h) { s.multiplier = h.multiplier = false; },
      [](auto&, auto& h) { h.frozen = true; },
  };
  SimulationOptions options;
  options.stream_stall_percent = 60;
  for (const Change change : features) {
    core::Settings settings = plain_settings(8);
    core::Hardware hardware;
    hardware.stream = true;
    change(settings, hardware);
    Job job = random_job(core::design_for({core::describe(settings)}, hardware), 1500, 2);
    job.transfer = Transfer::kStream;
    BOOST_TEST_CONTEXT(describe_build(job.design.build)) {
      const JobResult result = run_job(job, options);
      require_exact(result.simulation);
      check_against_sequential_lms(job, result);
      require_exact(run_stimulus(job.design, {2, 500}, options).simulation);
    }
  }
}

BOOST_AUTO_TEST_CASE(random_combinations_of_features) {
  for (int seed = 1; seed <= 4; ++seed) {
    const core::Design design = random_design(seed);
    SimulationOptions options;
    options.stream_stall_percent = seed % 3 * 40;
    options.bus_wait_states = seed % 2;
    options.power_up_seed = seed;
    BOOST_TEST_CONTEXT(describe_build(design.build)) {
      const StimulusResult result = run_stimulus(design, {3, 800}, options);
      require_exact(result.simulation);
      BOOST_TEST(result.tally.operations > 2000);
      BOOST_TEST(result.tally.refusals > 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_architecture_never_changes_a_prediction) {
  for (int seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const auto layout = dice.pick({core::Layout::kShared, core::Layout::kPartitioned});
    const core::Descriptor network = core::describe(random_settings(dice, layout, true));
    core::Hardware hardware;
    hardware.lanes = 1U << dice.below(6);
    if (layout == core::Layout::kShared) hardware.banks = 1U << dice.below(7);
    hardware.single_port = dice.percent(50);
    hardware.sram_latency = dice.between(1, 4);
    hardware.command_depth = dice.between(1, 9);
    hardware.result_depth = dice.between(1, 9);
    hardware.stream_words = dice.between(1, 6);
    hardware.pipeline = static_cast<cmac::Depth>(dice.below(3));
    hardware.overlap_training = layout != core::Layout::kShared && dice.percent(50);
    Job job = random_job(core::design_for({network}, hardware), 200, 2);
    job.transfer = dice.pick({Transfer::kPoll, Transfer::kInterrupt, Transfer::kStream});
    job.initial_weights.resize(network.usable_words() * network.registers.output_count);
    for (int32_t& weight : job.initial_weights) weight = static_cast<int32_t>(dice.word()) >> 16;
    SimulationOptions options;
    options.backend = Backend::kTlm;
    BOOST_TEST_CONTEXT("seed " << seed) {
      check_against_sequential_lms(job, run_job(job, options));
    }
  }
}

// Training leaves its mark on the one weight that the RTL's hash unit addressed.
BOOST_AUTO_TEST_CASE(t3_through_the_rtl_hash_unit) {
  core::Settings settings;
  settings.inputs = {{1 << 13}, {1 << 12}};
  settings.overlays = 1;
  settings.hash = core::Hash::kPolynomial;
  settings.polynomial = 0x1E1B7;
  settings.rate = 1;
  Job job;
  job.design = core::design_for({core::describe(settings)}, {});
  job.train = {
      1, {core::kFirstCode + (28792695 >> 12), core::kFirstCode + 28792695 % 4096}, {1234}};
  SimulationOptions options;
  options.backend = Backend::kRtl;
  std::vector<int32_t> expected(65536);
  expected[28401] = 1234;
  BOOST_TEST((run_job(job, options).weights == expected));
}
