// Folders whose names mean something to a shell, or to make.
#include "tiny.hpp"

namespace cmacsim::tests {
namespace {

constexpr const char* kOddName = "-Ada's \"new\" $HOME; a&b #1 (*): 5% `x` \\";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(odd_paths, Tiny)

BOOST_AUTO_TEST_CASE(the_next_command_can_be_pasted) {
  const ToolResult sweep =
      tool({"env", path_with_cmacsim(), "sh", "-c", kExplore + "--out=\"$0\"", kOddName});
  check_outcome(sweep, 0, {"Next: "});
  const std::string next = sweep.output.substr(sweep.output.find("Next: ") + 6);
  check_outcome(shell(next.substr(0, next.find('\n')) + " --backend core"), 0);
  BOOST_TEST(exists("cmacsim-export/datasheet.md"));
}

BOOST_AUTO_TEST_CASE(the_tools_work_in_any_temporary_folder_and_cache) {
  const std::string folder = path(kOddName);
  create_directories(path(kOddName) / "tmp");
  const Words program = {"env", "TMPDIR=" + folder + "/tmp", "XDG_CACHE_HOME=" + folder,
                         CMACSIM_PROGRAM};
  check_outcome(tool(program + Words{"run", "tiny.toml", "--out", folder}), 0);
  BOOST_TEST(figure("/cosim/operations", kOddName) > 0);
  check_outcome(tool(program + Words{"synth", "tiny.toml", "--family", "ecp5", "--no-report",
                                     "--out", folder}),
                0);
  BOOST_TEST(figure("/synthesis/logic_cells", kOddName) > 0);
  BOOST_TEST(is_empty(path(kOddName) / "tmp"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
