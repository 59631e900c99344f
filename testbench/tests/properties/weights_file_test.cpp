// Random networks come back whole from a weights file, and damage to one never goes unseen.
#include "cmacsim/network/weights_file.hpp"

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "cmacsim/network/learner.hpp"
#include "cmacsim/tuning/plan.hpp"
#include "support/errors.hpp"
#include "testbench/random/dice.hpp"

namespace cmacsim::tests {
namespace {

Plan random_trained_plan(testbench::Dice& dice) {
  const std::string variant =
      dice.pick({"plain", "plain", "multi-resolution", "sop", "hcmac", "dither"});
  Overrides keys = {{"data.generator", "robot-arm"},
                    {"data.rows", 40},
                    {"network.variant", variant},
                    {"network.overlays", dice.pick({4, 8})},
                    {"network.levels", dice.between(8, 24)},
                    {"network.weights", 4096},
                    {"network.layout", dice.pick({"partitioned", "shared"})},
                    {"network.basis", dice.pick({"binary", "linear", "gaussian"})},
                    {"accelerator.weight_bits", dice.edgy(8, 24)},
                    {"training.seed", dice.between(1, 1000)},
                    {"training.rate", 0.5},
                    {"training.epochs", 3}};
  if (variant == "plain") {
    keys.push_back({"network.hash", dice.pick({"mixed", "polynomial", "remainder"})});
    keys.push_back({"network.quantiser", dice.pick({"uniform", "quantiles"})});
  }
  Plan plan = make_plan(read_problem(with_overrides({}, keys)));
  const Rows& rows = plan.data->train;
  const auto learner = core_learner(plan.network);
  Trainer(rows, plan.network.input_codes(rows), plan.scenario.training).run_epoch(*learner);
  learner->store(plan.network);
  return plan;
}

std::string file_of(const Plan& plan, const Network& network) {
  std::ostringstream file;
  write_weights_file(file, plan.scenario, plan.data->columns, network);
  return file.str();
}

Network network_in(const std::string& bytes) {
  std::istringstream file(bytes);
  return read_weights_file(file, "weights.cmac").network;
}

void for_random_networks(void (*check)(const Plan&, testbench::Dice&)) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    testbench::Dice dice(seed);
    BOOST_TEST_CONTEXT("seed " << seed) { check(random_trained_plan(dice), dice); }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_network_that_is_read_back_answers_and_is_written_the_same) {
  for_random_networks([](const Plan& plan, testbench::Dice&) {
    const auto answers = [&](const Network& network) {
      return core_learner(network)->predict(network.input_codes(plan.data->test));
    };
    const std::string file = file_of(plan, plan.network);
    const Network read = network_in(file);
    BOOST_TEST((answers(read) == answers(plan.network)));
    BOOST_TEST((file_of(plan, read) == file));
  });
}

BOOST_AUTO_TEST_CASE(a_file_that_is_cut_or_has_a_bit_changed_is_refused) {
  for_random_networks([](const Plan& plan, testbench::Dice& dice) {
    const std::string file = file_of(plan, plan.network);
    for (int trial = 0; trial < 10; ++trial) {
      BOOST_CHECK_THROW(network_in(file.substr(0, dice.below(file.size()))), InputError);
      std::string changed = file;
      char& byte = changed[dice.edgy(file.find('\n') + 1, file.size() - 1)];
      byte = static_cast<char>(byte ^ 1 << dice.below(8));
      BOOST_CHECK_THROW(network_in(changed), InputError);
    }
  });
}

}  // namespace cmacsim::tests
