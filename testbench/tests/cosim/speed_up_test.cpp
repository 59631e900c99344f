#include "testbench/cosim/speed_up.hpp"

#include <boost/test/unit_test.hpp>
#include <random>

#include "bench.hpp"

namespace cmacsim::testbench::test {

BOOST_FIXTURE_TEST_SUITE(software_cmac, Bench)

BOOST_AUTO_TEST_CASE(the_baseline_takes_at_most_40_instructions_an_overlay) {
  const SpeedUp measured = measure_speed_up(job, simulation, options);
  BOOST_TEST_REQUIRE(measured.failure == "");
  const auto [poll, interrupt, stream, software] = measured.cycles;
  BOOST_TEST_MESSAGE("instructions an overlay: " << measured.instructions.back() / 32);
  BOOST_TEST(measured.instructions.back() / 32 <= 40);
  BOOST_TEST(stream >= 32 / job.design.build.lanes);
  BOOST_TEST(stream < poll);
  BOOST_TEST(poll < interrupt);
  BOOST_TEST(interrupt < software);
}

BOOST_AUTO_TEST_CASE(the_firmware_adds_at_most_22_cycles_to_a_recall_at_every_depth) {
  simulation.backend = Backend::kTlm;
  for (const cmac::Depth depth :
       {cmac::Depth::kShort, cmac::Depth::kBalanced, cmac::Depth::kDeep}) {
    core::set_depths(job.design.build, depth);
    const Profile recalled = run_rv32_job(job, simulation, options).firmware.profile;
    BOOST_TEST_REQUIRE(recalled.recalls > 0U);
    BOOST_TEST(recalled.instructions.rbegin()->first <= 40U);
    BOOST_TEST(recalled.end_to_end.rbegin()->first <= recalled.in_accelerator.begin()->first + 22);
  }
}

BOOST_AUTO_TEST_CASE(the_order_of_many_training_rows_is_left_behind) {
  job.order.resize(1'000'000);
  BOOST_TEST(measure_speed_up(job, simulation, options).failure == "");
}

BOOST_AUTO_TEST_CASE(it_gives_the_accelerators_bits_for_every_kind_of_network) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 60; ++trial) {
    core::Settings settings = usual_settings(static_cast<core::Layout>(random() % 2));
    settings.overlays = 1 + random() % 40;
    settings.outputs = 1 + random() % 2;
    settings.hash = static_cast<core::Hash>(trial % 3);
    settings.basis = static_cast<core::Basis>(random() % 2 == 0 ? 0 : random() % 5);
    settings.offsets = static_cast<core::Offsets>(random() % 3);
    settings.inputs.resize(1 + random() % 10);
    for (core::InputSettings& input : settings.inputs) {
      const uint32_t kind = random() % 4;
      input.wraps = kind == 0;
      input.levels = input.wraps ? settings.overlays * (2 + random() % 4) : 2 + random() % 200;
      for (uint32_t level = 1; kind == 1 && level < input.levels; ++level) {
        input.thresholds.push_back(300 * level + random() % 300);
      }
    }
    BOOST_TEST(measure_speed_up(random_job(settings), simulation, options).failure == "",
               "trial " << trial);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::testbench::test
