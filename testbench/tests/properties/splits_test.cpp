// What holds of every split, on random tables that are sorted, periodic or full of repeats.
#include <boost/test/unit_test.hpp>
#include <set>

#include "cmacsim/data/split.hpp"
#include "cmacsim/tuning/validation.hpp"
#include "testbench/random/dice.hpp"

namespace cmacsim::tests {
namespace {

// Its target is the row's number. No inputs are so common that a split must keep them for training.
Rows random_rows(testbench::Dice& dice) {
  const size_t points = dice.between(50, 400);
  const uint32_t most_repeats = dice.pick({1, 1, 3});
  const uint32_t period = dice.pick({0, 0, 5, 7});
  const bool is_sorted = dice.percent(30);
  Rows rows{2, 1};
  for (size_t point = 0; point < points; ++point) {
    const double first = is_sorted ? point : dice.unit();
    const double second = period != 0 ? point % period : dice.unit();
    for (uint32_t left = dice.between(1, most_repeats); left != 0; --left) {
      rows.targets.push_back(rows.size());
      rows.inputs.insert(rows.inputs.end(), {first, second});
    }
  }
  return rows;
}

void for_random_tables(void (*check)(const Rows&, testbench::Dice&)) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    testbench::Dice dice(seed);
    BOOST_TEST_CONTEXT("seed " << seed) { check(random_rows(dice), dice); }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(about_a_fifth_is_tested_and_none_of_it_has_a_training_rows_inputs) {
  for_random_tables([](const Rows& rows, testbench::Dice& dice) {
    const SplitRule rule = dice.pick({SplitRule::kAuto, SplitRule::kRandom, SplitRule::kTail});
    const Fifths fifths = split_rows(rows, rule, "").fifths;
    const Rows test = rows.where([&](size_t row) { return fifths[row] == kLastFifth; });
    const Rows train = rows.where([&](size_t row) { return fifths[row] != kLastFifth; });
    BOOST_TEST((test.size() > 0.05 * rows.size() && test.size() < 0.4 * rows.size()));
    BOOST_TEST(count_repeats(test, train) == 0U);
    if (rule == SplitRule::kTail) BOOST_TEST(test.targets.front() > train.targets.back());
  });
}

BOOST_AUTO_TEST_CASE(the_targets_play_no_part_in_a_split) {
  for_random_tables([](const Rows& rows, testbench::Dice& dice) {
    Rows other = rows;
    for (double& target : other.targets) target = dice.unit();
    BOOST_TEST((split_rows(rows, SplitRule::kAuto, "").fifths ==
                split_rows(other, SplitRule::kAuto, "").fifths));
  });
}

BOOST_AUTO_TEST_CASE(five_folds_hold_each_row_out_once_and_train_on_the_rest) {
  for_random_tables([](const Rows& rows, testbench::Dice& dice) {
    std::multiset<double> held_out;
    for (const Fold& fold : folds_of(rows, dice.percent(50), kFifths, rows.size())) {
      held_out.insert(fold.held_out.targets.begin(), fold.held_out.targets.end());
      BOOST_TEST(fold.train.size() + fold.held_out.size() == rows.size());
      BOOST_TEST(count_repeats(fold.held_out, fold.train) == 0U);
    }
    BOOST_TEST((held_out == std::multiset<double>(rows.targets.begin(), rows.targets.end())));
  });
}

}  // namespace cmacsim::tests
