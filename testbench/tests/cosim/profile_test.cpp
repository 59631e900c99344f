#include <boost/test/unit_test.hpp>
#include <numeric>
#include <set>

#include "bench.hpp"

namespace cmacsim::testbench::test {
namespace {

using model::Phase;

uint64_t cycles_in(const Profile& profile, Phase phase) {
  return profile.phases_of_commands[index_of(phase)];
}

uint32_t cycles_in_accelerator(const RecallProfile& step) {
  return std::accumulate(step.shares.begin(), step.shares.begin() + model::kPhases, 0U);
}

// The same network and rows, on a single lane.
void slow_down(Job& job) {
  core::Hardware hardware;
  hardware.stream = true;
  hardware.lanes = 1;
  job.design = core::design_for(job.design.networks, hardware);
}

void check_same(const RecallProfile& a, const RecallProfile& b, const std::vector<Share>& shares) {
  for (const Share share : shares) {
    BOOST_TEST(a.shares[index_of(share)] == b.shares[index_of(share)],
               kShareNames[index_of(share)] << ": " << a.shares[index_of(share)] << " against "
                                            << b.shares[index_of(share)]);
  }
}

// The firmware reports every counter by its number.
void check_stalls_against_counters(Bench& bench, Exercise exercise,
                                   const std::vector<Phase>& expected) {
  for (const Backend backend : {Backend::kRtl, Backend::kBoth}) {
    bench.simulation.backend = backend;
    const Profile profile = bench.profile(exercise);
    const auto counter = [&](cmac::Counter which) {
      return bench.reports.at(static_cast<size_t>(which)).value;
    };
    BOOST_TEST(profile.commands == counter(cmac::Counter::kOperations));
    BOOST_TEST(cycles_in(profile, Phase::kStallRead) == counter(cmac::Counter::kStallRead));
    BOOST_TEST(cycles_in(profile, Phase::kStallUpdate) == counter(cmac::Counter::kStallUpdate));
    BOOST_TEST(cycles_in(profile, Phase::kStallResult) == counter(cmac::Counter::kStallResult));
    // A command that learns meets its conflicts again as it writes, after its result has left.
    uint64_t conflicts = 0;
    for (const RecallProfile& recall : bench.recalls) {
      for (const CommandProfile& command : recall.commands) {
        conflicts += command.phases[index_of(Phase::kConflict)] * (command.command != 0 ? 2 : 1);
      }
    }
    BOOST_TEST(conflicts == counter(cmac::Counter::kStallConflict));
    for (const Phase phase : expected) {
      BOOST_TEST(cycles_in(profile, phase) > 0U, "no " << kShareNames[index_of(phase)]);
    }
  }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(latency_profile, Bench)

BOOST_AUTO_TEST_CASE(shares_sum_to_the_latency_that_the_firmware_reads_from_mcycle) {
  simulation.bus_wait_states = 2;
  for (const Transfer transfer : {Transfer::kPoll, Transfer::kInterrupt, Transfer::kStream}) {
    job.transfer = transfer;
    profile(Exercise::kRecalls);
    BOOST_TEST_REQUIRE(recalls.size() == job.train.rows);
    // Only a few instructions, the same each time, lie between a marker and its reading of mcycle.
    std::set<uint32_t> outside;
    for (const RecallProfile& recall : recalls) {
      outside.insert(std::accumulate(recall.shares.begin(), recall.shares.end(), 0U) -
                     reports.at(recall.index).value);
    }
    BOOST_TEST(outside.size() == 1U);
    BOOST_TEST(*outside.begin() <= 4U);
  }
}

BOOST_AUTO_TEST_CASE(more_instructions_add_to_the_drivers_share_alone) {
  simulation.backend = Backend::kTlm;
  profile(Exercise::kRecalls);
  std::array expected = recalls.at(5).shares;
  expected[index_of(Share::kDriver)] += kPadding;
  profile(Exercise::kPaddedRecalls);
  BOOST_TEST(recalls.at(5).shares == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(wait_states_add_to_the_bus_and_not_to_the_accelerator) {
  simulation.backend = Backend::kTlm;
  profile(Exercise::kRecalls);
  const std::array before = recalls.at(0).shares;
  simulation.bus_wait_states = 5;
  profile(Exercise::kRecalls);
  const std::array after = recalls.at(0).shares;
  // Two words of inputs. Those of the result's read pass while the accelerator works.
  BOOST_TEST(after[index_of(Share::kBus)] == before[index_of(Share::kBus)] + 2 * 5);
  BOOST_TEST(after[index_of(Share::kDriver)] == before[index_of(Share::kDriver)]);
  BOOST_CHECK(std::equal(before.begin(), before.begin() + model::kPhases, after.begin()));
}

BOOST_AUTO_TEST_CASE(other_interrupts_make_the_tail_and_are_blamed_for_it) {
  const uint64_t usual = profile(Exercise::kRecalls).end_to_end.rbegin()->first;
  const Profile ticking = profile(Exercise::kTickingRecalls);
  BOOST_TEST(ticking.worst.at(0).shares[index_of(Share::kInterrupts)] > 50U);

  options.cpu.background_gap = 1500;
  options.cpu.background_cycles = 300;
  const Profile loaded = profile(Exercise::kRecalls);
  BOOST_TEST(loaded.end_to_end.begin()->first <= usual);
  BOOST_TEST(loaded.worst.at(0).end_to_end == loaded.end_to_end.rbegin()->first);
  BOOST_TEST(loaded.worst.at(0).shares[index_of(Share::kInterrupts)] >= 300U);
  BOOST_TEST(loaded.worst_timeline.began == loaded.worst.at(0).began);
  BOOST_TEST(loaded.worst_timeline.commands.size() == 1U);
}

BOOST_AUTO_TEST_CASE(stall_shares_equal_the_counters_in_the_partitioned_layout) {
  simulation.stream_stall_percent = 30;
  check_stalls_against_counters(*this, Exercise::kMixedBursts,
                                {Phase::kStallUpdate, Phase::kStallResult});
  check_stalls_against_counters(*this, Exercise::kRecallBursts, {Phase::kStallRead});
}

BOOST_AUTO_TEST_CASE(stall_shares_equal_the_counters_in_the_shared_layout) {
  job = random_job(usual_settings(core::Layout::kShared));
  check_stalls_against_counters(*this, Exercise::kMixedBursts,
                                {Phase::kStallUpdate, Phase::kConflict, Phase::kHeld});
  check_stalls_against_counters(*this, Exercise::kRecallBursts,
                                {Phase::kStallRead, Phase::kConflict, Phase::kHeld});
}

BOOST_AUTO_TEST_CASE(a_recall_and_an_update_are_one_step_whose_time_follows_the_accelerator) {
  const Profile steps = profile(Exercise::kControlSteps);
  BOOST_TEST(steps.recalls == 10U);
  BOOST_TEST(steps.commands == 20U);
  const RecallProfile fast = recalls.at(0);
  simulation.backend = Backend::kTlm;
  slow_down(job);
  profile(Exercise::kControlSteps);
  const RecallProfile slow = recalls.at(0);
  // Each of the two commands reads its 32 weights one at a time, and not four.
  BOOST_TEST(slow.shares[index_of(Phase::kSram)] ==
             fast.shares[index_of(Phase::kSram)] + 2 * (32 - 8));
  check_same(fast, slow, {Share::kDriver, Share::kBus, Share::kAcceleratorBusy});
  BOOST_TEST(slow.shares[index_of(Share::kDelivery)] == 0U);
}

BOOST_AUTO_TEST_CASE(polling_for_an_idle_accelerator_is_not_the_drivers_time) {
  profile(Exercise::kStepsThatWaitForIdle);
  const RecallProfile fast = recalls.at(0);
  simulation.backend = Backend::kTlm;
  slow_down(job);
  profile(Exercise::kStepsThatWaitForIdle);
  check_same(fast, recalls.at(0), {Share::kDriver, Share::kBus});
  // A word of each bank is cleared in a cycle, and the last poll is the driver's.
  BOOST_TEST(recalls.at(0).shares[index_of(Share::kAcceleratorBusy)] + 32 >
             job.design.build.bank_depth);
}

BOOST_AUTO_TEST_CASE(overlapping_commands_are_blamed_on_whichever_side_is_slower) {
  simulation.backend = Backend::kTlm;
  profile(Exercise::kRecallBursts);
  const RecallProfile fast_batch = recalls.at(1);
  // The driver queues commands more slowly than they run, so it never waits for one.
  BOOST_TEST(cycles_in_accelerator(recalls.at(0)) == 0U);
  slow_down(job);
  profile(Exercise::kRecallBursts);
  const RecallProfile& slow_batch = recalls.at(1);
  check_same(fast_batch, slow_batch, {Share::kDriver, Share::kBus});
  BOOST_TEST(slow_batch.shares[index_of(Share::kStream)] <=
             fast_batch.shares[index_of(Share::kStream)]);
  BOOST_TEST(cycles_in_accelerator(slow_batch) > 20 * 30U);
}

BOOST_AUTO_TEST_CASE(stray_markers_are_counted_and_not_profiled) {
  const Profile stray = profile(Exercise::kStrayMarkers);
  BOOST_TEST(stray.recalls == 1U);
  BOOST_TEST(stray.skipped == 2U);
}

BOOST_AUTO_TEST_CASE(shares_that_do_not_sum_are_noticed) {
  Profile collected;
  ProfileCollector collector(collected, {});
  collector.take({100, 9, index_of(Share::kDriver), EventKind::kShare, 0});
  collector.take({100, 10, kEndToEnd, EventKind::kShare, 0});
  BOOST_TEST(collected.unbalanced == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::testbench::test
