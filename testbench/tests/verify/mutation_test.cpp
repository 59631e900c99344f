// The mutation tool, on a draw small enough for the quick suite.
#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_CASE(mutants_are_caught_only_where_the_build_has_their_logic, Workspace) {
  const std::string mutation = CMACSIM_SOURCE_DIR "/tools/mutation";
  const Words command = {CMACSIM_PYTHON, "-B", mutation, "--program", CMACSIM_PROGRAM};
  // The least build has few features, so some mutants must survive it.
  check_outcome(
      tool(command + Words{"--quick", "--count", "10", "--build", "least", "--json", "fates.json"}),
      1, {"Drew 10 of", "survived"});
  size_t caught = 0;
  for (const nlohmann::json& mutant : nlohmann::json::parse(read("fates.json"))) {
    BOOST_TEST(mutant["before"] != mutant["after"]);
    caught += mutant["fate"] == "caught";
  }
  BOOST_TEST(caught > 0);
  check_outcome(tool(command + Words{"--only", "nonsense"}), 2, {"no mutant nonsense"});
}

}  // namespace cmacsim::tests
