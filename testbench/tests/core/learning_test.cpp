#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>

#include "core/cmac.hpp"
#include "testbench/random/random_design.hpp"

namespace {

using namespace cmacsim;

core::Settings one_input(uint32_t overlays, uint32_t levels, double rate) {
  core::Settings settings;
  settings.inputs = {{levels}};
  settings.overlays = overlays;
  settings.hash = core::Hash::kNone;
  settings.rate = rate;
  return settings;
}

int32_t recall(core::Cmac& cmac, uint32_t level) {
  const uint16_t code = core::kFirstCode + level;
  int32_t result = 0;
  cmac.recall(&code, &result);
  return result;
}

void train(core::Cmac& cmac, uint32_t level, int32_t target) {
  const uint16_t code = core::kFirstCode + level;
  int32_t result = 0;
  cmac.train(&code, &target, &result);
}

std::vector<int32_t> weights_after_random_training(uint64_t seed) {
  testbench::Dice dice(seed);
  const core::Settings settings = testbench::random_settings(
      dice, dice.pick({core::Layout::kShared, core::Layout::kPartitioned}), true);
  core::Cmac cmac(core::describe(settings), 12);
  for (int sample = 0; sample < 50; ++sample) {
    uint16_t codes[cmac::kMaxInputs];
    int32_t targets[cmac::kMaxOutputs];
    int32_t results[cmac::kMaxOutputs];
    for (uint16_t& code : codes) code = dice.below(300);
    for (int32_t& target : targets) target = static_cast<int32_t>(dice.word()) >> 14;
    cmac.train(codes, targets, results);
  }
  cmac.weights().push_back(static_cast<int32_t>(cmac.network().tally().saturated_weights));
  return cmac.weights();
}

}  // namespace

BOOST_AUTO_TEST_CASE(t7_samples_a_cell_apart_are_learned_and_interpolated_in_one_epoch) {
  for (const int32_t overlays : {6, 8, 117}) {
    const std::vector<int32_t> heights = {30, -12, 77, 5, -90};
    core::Cmac cmac(core::describe(one_input(overlays, 4 * overlays + 1, 1)), 16);
    for (int32_t n = 0; n < 5; ++n) train(cmac, n * overlays, heights[n] * overlays);
    for (int32_t level = 0; level < 4 * overlays; ++level) {
      const int32_t n = level / overlays;
      const int32_t past = level % overlays;
      BOOST_TEST(recall(cmac, level) == heights[n] * (overlays - past) + heights[n + 1] * past);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_rate_is_the_share_of_the_error_learned_with_every_basis) {
  for (const auto basis : {core::Basis::kBinary, core::Basis::kLinear, core::Basis::kQuadratic,
                           core::Basis::kCubic, core::Basis::kGaussian}) {
    for (const double rate : {1.0, 0.3}) {
      core::Settings settings;
      settings.inputs.resize(3);
      settings.basis = basis;
      settings.rate = rate;
      core::Cmac cmac(core::describe(settings), 20);
      const uint16_t codes[] = {17, 201, 94};
      const int32_t target = 500000;
      int32_t result = 0;
      cmac.train(codes, &target, &result);
      cmac.recall(codes, &result);
      BOOST_TEST(result == rate * target, boost::test_tools::tolerance(1e-3));
    }
  }
}

BOOST_AUTO_TEST_CASE(update_takes_the_error_and_does_not_smooth) {
  core::Settings settings = one_input(8, 64, 0.5);
  settings.smoothing = 0.25;
  core::Cmac cmac(core::describe(settings), 16);
  const uint16_t code = 9;
  const int32_t error = 1600;
  int32_t result = 0;
  cmac.update(&code, &error, &result);
  cmac.update(&code, &error, &result);
  BOOST_TEST(result == 800);
  // Each weight is 200, and gains 0.5 * (3200 - 1600) / 8 + 0.25 * (3200 / 8 - 200).
  train(cmac, 8, 3200);
  BOOST_TEST(recall(cmac, 8) == 8 * 350);
}

BOOST_AUTO_TEST_CASE(weights_saturate_and_are_counted) {
  core::Cmac cmac(core::describe(one_input(6, 64, 1)), 8);
  train(cmac, 0, 6 * 127);
  BOOST_TEST(cmac.network().tally().saturated_weights == 0);
  train(cmac, 0, INT32_MAX);
  BOOST_TEST(recall(cmac, 0) == 6 * 127);
  train(cmac, 0, INT32_MIN);
  BOOST_TEST(recall(cmac, 0) == 6 * -128);
  BOOST_TEST(cmac.network().tally().saturated_weights == 12);
}

BOOST_AUTO_TEST_CASE(a_weight_addressed_twice_counts_twice_and_moves_once) {
  core::Settings settings = one_input(8, 64, 1);
  settings.hash = core::Hash::kMixed;
  settings.layout = core::Layout::kShared;
  settings.weights = 8;
  core::Cmac cmac(core::describe(settings), 16);
  train(cmac, 5, 800);
  const auto moved = std::count(cmac.weights().begin(), cmac.weights().end(), 100);
  BOOST_TEST_REQUIRE(moved < 8);
  BOOST_TEST(moved + std::count(cmac.weights().begin(), cmac.weights().end(), 0) == 8);
  BOOST_TEST(recall(cmac, 5) == 800);
}

BOOST_AUTO_TEST_CASE(rounding_is_to_nearest) {
  const core::Factor quarter = core::Factor::nearest(0.25, false);
  BOOST_TEST(quarter.scale(5, 16) == 1);
  BOOST_TEST(quarter.scale(7, 16) == 2);
  BOOST_TEST(quarter.scale(-5, 16) == -1);
  BOOST_TEST(quarter.scale(-7, 16) == -2);
  BOOST_TEST(core::Factor::nearest(0.3, false).value() == 0.25);
  BOOST_TEST(core::Factor::nearest(0.3 / 117, true).value() == 0.3 / 117,
             boost::test_tools::tolerance(2e-5));
}

BOOST_AUTO_TEST_CASE(every_instruction_set_learns_the_same_weights) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const std::vector<int32_t> expected = weights_after_random_training(seed);
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
      BOOST_TEST((weights_after_random_training(seed) == expected), hwy::TargetName(target)
                                                                        << ", seed " << seed);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}
