// Random jobs, and the checks that every run of one should pass.
#pragma once

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "core/cmac.hpp"
#include "testbench/harness/host_job.hpp"
#include "testbench/random/dice.hpp"

namespace cmacsim::testbench {

inline core::Settings plain_settings(uint32_t overlays = 32) {
  core::Settings settings;
  settings.inputs.resize(4);
  settings.overlays = overlays;
  settings.weights = 4096;
  return settings;
}

inline core::Design streaming_design(const core::Settings& settings, uint32_t lanes = 4) {
  core::Hardware hardware;
  hardware.lanes = lanes;
  hardware.stream = true;
  return core::design_for({core::describe(settings)}, hardware);
}

// Some inputs are out of range, and some targets beyond what the weights can hold.
inline Job random_job(core::Design design, uint32_t rows, uint32_t epochs) {
  Job job;
  job.design = std::move(design);
  job.epochs = epochs;
  const cmac::NetworkRegisters& network = job.design.networks[0].registers;
  const uint32_t sum_bits = job.design.build.weight_bits + cmac::clog2(network.overlay_count);
  Dice dice(rows);
  for (Samples* samples : {&job.train, &job.test}) {
    samples->rows = rows;
    for (uint32_t at = 0; at < rows * network.input_count; ++at) {
      samples->codes.push_back(dice.below(network.input[at % network.input_count].top + 3));
    }
  }
  for (uint32_t at = 0; at < rows * network.output_count; ++at) {
    job.train.targets.push_back(static_cast<int32_t>(dice.word()) >> (32 - sum_bits));
  }
  return job;
}

inline void require_exact(const SimulationResult& result) {
  BOOST_TEST_REQUIRE(result.comparison.has_value());
  BOOST_TEST_REQUIRE(result.passed(), result.comparison->first_mismatch << result.failure);
}

// One sample after another on the core, which knows nothing of lanes, queues or time.
inline void check_against_sequential_lms(const Job& job, const JobResult& result) {
  core::Cmac cmac(job.design.networks[0], job.design.build.weight_bits);
  if (!job.initial_weights.empty()) cmac.weights() = job.initial_weights;
  const size_t inputs = cmac.network().inputs();
  const size_t outputs = cmac.network().outputs();
  std::vector<uint32_t> order(job.train.rows);
  std::iota(order.begin(), order.end(), 0);
  std::vector<int32_t> expected(job.test.rows * outputs);
  cmac::Shuffler shuffler(job.seed);
  for (uint32_t epoch = 0; epoch < job.epochs; ++epoch) {
    shuffler.shuffle(order.data(), order.size());
    for (const uint32_t row : order) {
      cmac.train(&job.train.codes[row * inputs], &job.train.targets[row * outputs],
                 expected.data());
    }
  }
  for (size_t row = 0; row < job.test.rows; ++row) {
    cmac.recall(&job.test.codes[row * inputs], &expected[row * outputs]);
  }
  BOOST_TEST((result.test_outputs == expected));
  BOOST_TEST((result.weights == cmac.weights()));
}

}  // namespace cmacsim::testbench
