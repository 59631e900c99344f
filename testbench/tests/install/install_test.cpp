// An installed and then moved copy, and other projects that build on cmacsim.
#include "fixtures/workspace.hpp"

using namespace cmacsim::tests;

namespace {

struct Installed : Workspace {
  Installed() {
    check_outcome(tool({"cmake", "--install", CMACSIM_BINARY_DIR, "--prefix", path("first")}), 0);
    std::filesystem::rename(path("first"), path("moved"));
  }

  cmacsim::ToolResult installed(const Words& arguments) const {
    return tool(Words{path("moved/bin/cmacsim")} + arguments);
  }

  void build_example(const std::string& name, const Words& options) const {
    check_outcome(tool(Words{"cmake", "-G", "Ninja", "-B", "example", "-S",
                             path("moved/share/cmacsim/examples/" + name)} +
                       options),
                  0);
    check_outcome(tool({"cmake", "--build", "example"}), 0);
  }
  std::string prefix() const { return "-DCMAKE_PREFIX_PATH=" + path("moved").string(); }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_installed_program_uses_its_own_files, Installed) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path("moved"))) {
    BOOST_TEST(!entry.is_symlink(), entry.path() << " leads out of the installation");
  }
  check_outcome(installed({"scenarios"}), 0, {"compact", "demo"});
  check_outcome(installed({"scenarios", "--copy", "compakt"}), 2, {"compact"});
  check_outcome(installed({"scenarios", "--copy", "compact"}), 0);
  check_outcome(installed({"scenarios", "--copy", "compact"}), 2, {"already exists"});
  const Words run = {"run",   "compact.toml",     "--set", "training.epochs=1",
                     "--set", "platform.cpu=rv32"};
  check_outcome(installed(run), 0);
  BOOST_TEST(figure("/cosim/operations") > 0);
  BOOST_TEST(exists("cmacsim-out/report.html"));
  std::filesystem::remove(path("moved/share/cmacsim/rtl/primitives/cmac_queue.sv"));
  check_outcome(installed(run), 2, {"cmac_queue.sv"});
}

BOOST_FIXTURE_TEST_CASE(a_c_project_with_its_own_plant_follows_the_tutorial, Installed) {
  program_folder = path("moved/bin");
  check_outcome(follow_tutorial("plants.md"), 0, {"0 value mismatches, 0 cycle mismatches"});
  BOOST_TEST(read("my-tank/build/build.ninja").find(CMACSIM_SOURCE_DIR) == std::string::npos);
  BOOST_TEST(figure("/cosim/operations", "my-tank/cmacsim-out") > 4000);
}

BOOST_FIXTURE_TEST_CASE(the_integrators_example_is_the_same_on_model_and_rtl, Installed) {
  check_outcome(installed({"export", shipped_scenario("compact"), "--backend", "tlm"}), 0);
  build_example("integration", {prefix()});
  const cmacsim::ToolResult on_model = tool({path("example/integration"), "cmacsim-export"});
  write("row.csv", "0,0,0,0\n");
  const std::string predicted =
      installed({"predict", "cmacsim-export/weights.cmac", "row.csv"}).output;
  std::ostringstream first;
  first << std::stod(predicted.substr(predicted.rfind(',') + 1));
  check_outcome(on_model, 0,
                {"left " + first.str(), "right " + first.str(), "STREAM is 0 and LOADED 1"});
  BOOST_TEST(tool({path("example/integration"), "cmacsim-export", "rtl"}).output ==
             on_model.output);
  const char* script =
      "import cmacsim; print(cmacsim.run('cmacsim-export/resolved.toml', backend='core', "
      "report=False))";
  check_outcome(
      tool({"env", "PYTHONPATH=moved/lib/python3/dist-packages", CMACSIM_PYTHON, "-c", script}), 0,
      {"PASS"});
}

BOOST_FIXTURE_TEST_CASE(the_core_needs_no_systemc, Installed) {
  build_example("core", {prefix()});
  check_outcome(tool({path("example/my_learner")}), 0, {"sin(1.57) is about 1.00"});
  BOOST_TEST(read("example/CMakeCache.txt").find("SystemC") == std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(a_platform_finds_the_package_with_a_later_standard, Installed) {
  build_example("platform", {prefix(), "-DCMAKE_CXX_STANDARD=20"});
  check_outcome(tool({path("example/my_platform")}), 0, {"recalled 3200"});
}

BOOST_FIXTURE_TEST_CASE(an_exported_network_compiles_beside_the_library, Installed) {
  check_outcome(installed({"export", shipped_scenario("compact"), "--backend", "tlm"}), 0);
  const std::string example = "moved/share/cmacsim/examples/platform/main.cpp";
  write(example, "#include \"" + path("cmacsim-export/firmware/network.hpp").string() + "\"\n" +
                     "#include \"firmware/memory_map.hpp\"\n" + read(example));
  build_example("platform", {prefix()});
  check_outcome(tool({path("example/my_platform")}), 0, {"recalled 3200"});
}

BOOST_FIXTURE_TEST_CASE(a_platform_fetches_the_sources, Installed) {
  // A repository of its own, so that the test sees uncommitted work and needs no history.
  create_directories(path("source"));
  for (const char* part : {"CMakeLists.txt", "cmake", "firmware", "model", "rtl"}) {
    copy(std::filesystem::path(CMACSIM_SOURCE_DIR) / part, path("source") / part,
         std::filesystem::copy_options::recursive);
  }
  const Words git = {
      "git", "-C", "source", "-c", "user.name=test", "-c", "user.email=test@invalid"};
  for (const Words& step : {Words{"init"}, Words{"add", "."}, Words{"commit", "-m", "test"}}) {
    check_outcome(tool(git + step), 0);
  }
  build_example("platform", {"-DCMACSIM_GIT=file://" + path("source").string()});
  check_outcome(tool({path("example/my_platform")}), 0, {"recalled 3200"});
}

BOOST_FIXTURE_TEST_CASE(a_missing_tool_is_named_with_its_remedy, Workspace) {
  check_outcome(tool({"env", "PATH=/nowhere", CMACSIM_PROGRAM, "run", shipped_scenario("compact")}),
                2, {"verilator is not on the PATH", "apt install verilator"});
}
