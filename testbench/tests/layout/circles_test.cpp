// The map of the sources has no circles and no crowded folder.
#include <boost/test/unit_test.hpp>
#include <fstream>

#include "include_map.hpp"
#include "support/tool_runner.hpp"

namespace cmacsim::tests {
namespace {

const IncludeMap& project() {
  static const IncludeMap kMap(CMACSIM_SOURCE_DIR, {"examples", "firmware", "model", "rtl",
                                                    "support", "testbench", "tools"});
  return kMap;
}

struct ScratchTree {
  void write(const std::string& file, const std::vector<std::string>& includes,
             const std::string& code = "") const {
    const std::filesystem::path path = folder.path() / "src" / file;
    create_directories(path.parent_path());
    std::ofstream out(path);
    for (const std::string& name : includes) out << "#include \"" << name << "\"\n";
    out << code;
  }
  IncludeMap map() const { return {folder.path(), {"src"}}; }

  ScratchFolder folder;
};

}  // namespace

BOOST_AUTO_TEST_CASE(no_modules_include_each_other) {
  BOOST_TEST(project().module_circles() == "");
}

BOOST_AUTO_TEST_CASE(no_folders_include_each_other) {
  BOOST_TEST(project().folder_circles() == "");
}

BOOST_AUTO_TEST_CASE(no_folder_is_crowded) { BOOST_TEST(project().crowded_folders() == ""); }

BOOST_AUTO_TEST_CASE(no_include_goes_through_a_parent) {
  BOOST_TEST(project().includes_of_parents() == "");
}

BOOST_AUTO_TEST_CASE(the_map_follows_the_projects_includes) {
  const auto& included = project().included_by("testbench/harness/simulation.hpp");
  BOOST_TEST(included.count("model/core/hardware.hpp") == 1);
  BOOST_TEST(included.count("testbench/harness/event_writer.hpp") == 1);
  BOOST_TEST(project().module_of("tools/table/read_table.cpp") == "tools/table/table.hpp");
  BOOST_TEST(project().module_of("model/platform/rv32/execute.cpp") ==
             "model/platform/rv32/processor.hpp");
}

BOOST_FIXTURE_TEST_CASE(a_circle_of_modules_is_found, ScratchTree) {
  write("x/a.hpp", {});
  write("x/a.cpp", {"x/a.hpp", "x/b.hpp"});
  write("x/b.hpp", {"c.hpp"});
  write("x/c.hpp", {});
  BOOST_TEST(map().module_circles() == "");
  write("x/c.cpp", {"x/c.hpp", "x/a.hpp"});
  BOOST_TEST(map().module_circles() ==
             "src/x/a.hpp -> src/x/b.hpp -> src/x/c.hpp -> src/x/a.hpp\n");
  BOOST_TEST(map().folder_circles() == "");
}

BOOST_FIXTURE_TEST_CASE(a_source_belongs_to_the_header_that_it_implements, ScratchTree) {
  write("x/api.hpp", {}, "class Reader {\n};\nstd::vector<int> parse(int text);\n");
  write("x/aid.hpp", {"x/api.hpp"}, "class Reader;\nint help();\n");
  write("x/user.cpp", {"x/aid.hpp", "x/api.hpp"}, "int main() {\n  parse(help());\n}\n");
  BOOST_TEST(map().module_circles() == "");
  for (const char* definition :
       {"std::vector<int> parse(int) {", "const Cell& Reader::next() {", "Reader::~Reader() {"}) {
    write("x/part.cpp", {"x/aid.hpp", "x/api.hpp"}, definition);
    BOOST_TEST(map().module_circles() == "src/x/aid.hpp -> src/x/api.hpp -> src/x/aid.hpp\n");
  }
}

BOOST_FIXTURE_TEST_CASE(a_circle_of_folders_is_found, ScratchTree) {
  write("x/a.hpp", {"y/b.hpp"});
  write("x/c.hpp", {});
  write("y/b.hpp", {});
  BOOST_TEST(map().folder_circles() == "");
  write("y/d.hpp", {"../x/c.hpp"});
  BOOST_TEST(map().folder_circles() == "src/x -> src/y -> src/x\n");
  BOOST_TEST(map().module_circles() == "");
  BOOST_TEST(map().includes_of_parents() == "src/y/d.hpp includes ../x/c.hpp\n");
}

BOOST_FIXTURE_TEST_CASE(a_crowded_folder_is_found, ScratchTree) {
  for (int file = 0; file < 32; ++file) write("x/" + std::to_string(file) + ".sv", {});
  BOOST_TEST(map().crowded_folders() == "");
  write("x/one_more.hpp", {});
  BOOST_TEST(map().crowded_folders() == "src/x holds 33 files\n");
}

}  // namespace cmacsim::tests
