#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_CASE(the_co_verification_tutorial_works_as_written, Workspace) {
  check_outcome(follow_tutorial("cosim.md"), 0,
                {"0 value mismatches", "RESULT", "main.cpp:", "caught"});
}

BOOST_FIXTURE_TEST_CASE(the_profiling_tutorial_works_as_written, Workspace) {
  check_outcome(follow_tutorial("profiling.md"), 0);
  BOOST_TEST(figure("/latency/deadline_misses", "loaded") > 0);
  BOOST_TEST(figure("/latency/deadline_misses", "quiet") == 0);
  BOOST_TEST(figure("/profile/groups/driver/p50", "loaded") +
                 figure("/profile/groups/bus/p50", "loaded") >
             figure("/latency/end_to_end/p50", "loaded") * 0.4);
}

}  // namespace cmacsim::tests
