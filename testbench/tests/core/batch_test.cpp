// A batch gives what its samples give one at a time, with every instruction set.
#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "core/cmac.hpp"
#include "core/scaling.hpp"
#include "testbench/random/random_design.hpp"

namespace {

using namespace cmacsim;

void for_each_set_and_seed(void (*check)(testbench::Dice&)) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    for (uint64_t seed = 0; seed < 40; ++seed) {
      testbench::Dice dice(seed);
      BOOST_TEST_CONTEXT(hwy::TargetName(target) << ", seed " << seed) { check(dice); }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_batch_trains_and_recalls_as_single_calls_do) {
  for_each_set_and_seed([](testbench::Dice& dice) {
    const core::Settings settings = testbench::random_settings(
        dice, dice.pick({core::Layout::kShared, core::Layout::kPartitioned}), true);
    const size_t samples = dice.between(1, 3 * core::kFewSamples);
    const size_t inputs = settings.inputs.size();
    const size_t outputs = settings.outputs;
    std::vector<uint16_t> codes(samples * inputs);
    std::vector<int32_t> targets(samples * outputs);
    for (uint16_t& code : codes) code = dice.below(300);
    for (int32_t& target : targets) target = static_cast<int32_t>(dice.word()) >> 14;
    core::Cmac singly(core::describe(settings), 12);
    core::Cmac batched(core::describe(settings), 12);
    std::vector<int32_t> expected(targets.size());
    std::vector<int32_t> results(targets.size());

    for (size_t n = 0; n < samples; ++n)
      singly.train(&codes[n * inputs], &targets[n * outputs], &expected[n * outputs]);
    batched.train_all(codes.data(), targets.data(), samples, results.data());
    BOOST_TEST((results == expected && batched.weights() == singly.weights()));

    for (size_t n = 0; n < samples; ++n) singly.recall(&codes[n * inputs], &expected[n * outputs]);
    batched.recall_all(codes.data(), samples, results.data());
    BOOST_TEST((results == expected));
    BOOST_TEST(batched.network().tally().clamped_inputs == singly.network().tally().clamped_inputs);
    BOOST_TEST(batched.network().tally().saturated_weights ==
               singly.network().tally().saturated_weights);
  });
}

BOOST_AUTO_TEST_CASE(rows_are_encoded_as_their_values_are) {
  for_each_set_and_seed([](testbench::Dice& dice) {
    std::vector<core::InputSettings> inputs(dice.between(1, cmac::kMaxInputs));
    std::vector<core::InputRange> ranges;
    for (core::InputSettings& input : inputs) {
      input.levels = dice.edgy(1, 4096);
      input.wraps = dice.percent(10);
      input.knee = !input.wraps && dice.percent(10) ? 0.5 : 0;
      ranges.push_back({-dice.unit(), 1 + 9 * dice.unit()});
    }
    const size_t rows = dice.between(1, 300);
    const uint32_t stray_percent = dice.pick({0, 2});
    std::vector<double> values;
    std::vector<uint16_t> expected;
    for (size_t at = 0; at < rows * inputs.size(); ++at) {
      const core::InputRange range = ranges[at % inputs.size()];
      values.push_back(dice.percent(stray_percent) ? dice.pick({range.low, range.high, -7.0, 1e300})
                                                   : dice.unit());
      expected.push_back(core::encode(values.back(), range, inputs[at % inputs.size()]));
    }
    const core::RowEncoder encoder(ranges, inputs);
    std::vector<uint16_t> codes(values.size());
    BOOST_TEST(encoder(values.data(), rows, codes.data()).are_finite);
    BOOST_TEST((codes == expected));
    values[dice.below(values.size())] = NAN;
    BOOST_TEST(!encoder(values.data(), rows, codes.data()).are_finite);
  });
}
