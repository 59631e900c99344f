// Clusters that run other software than this machine.
#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct OtherCluster : Workspace {
  ToolResult verify_on(const std::string& difference, const Words& options = {}) const {
    const std::string script = CMACSIM_SOURCE_DIR "/testbench/tests/dispatch/other_cluster.py";
    return tool(
        Words{CMACSIM_PYTHON, script, difference, CMACSIM_PROGRAM, "verify", "--builds", "1"} +
        options);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_cluster_of_another_version_is_named, OtherCluster) {
  const std::string here =
      tool({CMACSIM_PYTHON, "-c",
            "import distributed; print(distributed.__version__.split('+')[0], end='')"})
          .output;
  check_outcome(verify_on("dask"), 2,
                {"has Dask " + here, "the scheduler has Dask 2099.1.0", "--python"});
  check_outcome(verify_on("python"), 2, {"a worker has Dask " + here + " on Python 3.99"});
}

BOOST_FIXTURE_TEST_CASE(the_interpreter_can_be_chosen, OtherCluster) {
  std::filesystem::create_symlink(CMACSIM_PYTHON, path("my python"));
  check_outcome(verify_on("python", {"--python", path("my python")}), 2, {"my python has Dask"});
  check_outcome(cmacsim({"verify", "--scheduler", "nonsense://", "--python", "no-such-python"}), 2,
                {"no such program"});
  check_outcome(cmacsim({"verify", "--python", CMACSIM_PYTHON}), 2, {"without --scheduler"});
}

}  // namespace cmacsim::tests
