// A library sees its own headers and those of what it links, but none of what links it.
#include <boost/algorithm/string/split.hpp>
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <set>

#include "support/tool_runner.hpp"

namespace cmacsim::tests {
namespace {

struct Library {
  std::string header;  // one of its own
  std::set<std::string> include_folders;

  bool sees(const std::string& name) const {
    return std::any_of(include_folders.begin(), include_folders.end(), [&](const auto& folder) {
      return exists(folder / std::filesystem::path(name));
    });
  }

  ToolResult preprocess_include_of(const std::string& name) const {
    const ScratchFolder scratch;
    std::ofstream(scratch.path() / "probe.cpp") << "#include \"" << name << "\"\n";
    std::vector<std::string> command = {CMACSIM_COMPILER, "-std=c++17", "-MM", "probe.cpp"};
    for (const std::string& folder : include_folders) command.push_back("-I" + folder);
    return run_tool(command, scratch.path());
  }
};

std::vector<Library> libraries() {
  std::vector<Library> all;
  std::ifstream lines(CMACSIM_LIBRARIES);
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> words;
    boost::split(words, line, [](char each) { return each == ';'; });
    all.push_back({words.front(), {words.begin() + 1, words.end()}});
    all.back().include_folders.erase("");
  }
  return all;
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_include_that_runs_upward_does_not_compile) {
  const std::vector<Library> all = libraries();
  size_t tried = 0;
  for (const Library& lower : all) {
    const ToolResult own = lower.preprocess_include_of(lower.header);
    BOOST_TEST(own.status == 0, own.output);
    for (const Library& upper : all) {
      if (&upper == &lower || !upper.sees(lower.header)) continue;
      const ToolResult upward = lower.preprocess_include_of(upper.header);
      BOOST_TEST(upward.status != 0,
                 "beside " << lower.header << ", " << upper.header << " is seen");
      BOOST_TEST(upward.output.find(upper.header) != std::string::npos);
      ++tried;
    }
  }
  BOOST_TEST(tried > all.size());
}

}  // namespace cmacsim::tests
