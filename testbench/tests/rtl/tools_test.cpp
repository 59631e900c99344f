// The RTL in the hands of tools other than the simulator that checks it.
#include <fmt/format.h>

#include "cmacsim/target/flow.hpp"
#include "jobs.hpp"
#include "support/tool_runner.hpp"
#include "testbench/random/random_design.hpp"
#include "testbench/random/run_stimulus.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

using namespace cmacsim;
using namespace cmacsim::testbench;

namespace {

void require_success(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  const ToolResult result = run_tool(command, folder);
  BOOST_TEST_REQUIRE(result.status == 0, result.output.substr(0, 3000));
}

std::vector<std::string> with_design(std::vector<std::string> command, const core::Design& design,
                                     const std::string& parameter_flag) {
  for (const auto& [name, value] : rtl_parameters(design)) {
    command.push_back(fmt::format("{}{}={}", parameter_flag, name, value));
  }
  for (const SourceFile& source : read_rtl({})) command.push_back(source.name);
  return command;
}

core::Design design_with_everything() {
  core::Settings shaped = plain_settings(6);
  shaped.layout = core::Layout::kShared;
  shaped.weights = 256;
  shaped.inputs = {{12, true}, {3, false, {100, 30000}}, {40}};
  shaped.outputs = 2;
  shaped.basis = core::Basis::kLinear;
  shaped.smoothing = 0.05;
  core::Settings remainder = shaped;
  remainder.hash = core::Hash::kRemainder;
  remainder.weights = 77;
  remainder.basis = core::Basis::kBinary;
  core::Settings polynomial = shaped;
  polynomial.hash = core::Hash::kPolynomial;
  core::Hardware hardware;
  hardware.lanes = 2;
  hardware.stream_words = 3;
  hardware.pipeline = cmac::Depth::kDeep;
  return core::design_for(
      {core::describe(shaped), core::describe(remainder), core::describe(polynomial)}, hardware);
}

core::Design frozen_design() {
  core::Settings settings = plain_settings();
  core::Hardware hardware;
  settings.multiplier = hardware.multiplier = false;
  hardware.frozen = hardware.stream = hardware.overlap_training = true;
  hardware.bus = cmac::BusKind::kApb;
  return core::design_for({core::describe(settings)}, hardware);
}

}  // namespace

BOOST_AUTO_TEST_CASE(generated_files_match_the_register_description) {
  require_success({CMACSIM_PYTHON, "-B", "tools/register_generator", "--check", "."},
                  resource_dir());
}

BOOST_AUTO_TEST_CASE(random_builds_with_assertions_lint_clean_and_compile_under_icarus) {
  const ScratchFolder scratch;
  write_sources(read_rtl({}), scratch.path());
  for (int seed = 1; seed <= 5; ++seed) {
    const core::Design design = random_design(seed);
    BOOST_TEST_CONTEXT(describe_build(design.build)) {
      require_success(with_design({"verilator", "--lint-only", "-Wall", "-DCMAC_ASSERTIONS",
                                   "-DCMAC_TRACE", "--top-module", kTopModule},
                                  design, "-G"),
                      scratch.path());
      require_success(with_design({"iverilog", "-g2012", "-DCMAC_ASSERTIONS", "-s", kTopModule},
                                  design, fmt::format("-P{}.", kTopModule)),
                      scratch.path());
    }
  }
}

BOOST_AUTO_TEST_CASE(an_illegal_parameter_stops_each_tool_with_its_rule) {
  const ScratchFolder scratch;
  write_sources(read_rtl({}), scratch.path());
  const struct {
    uint32_t cmac::Build::*parameter;
    uint32_t value;
    const char* rule;
  } cases[] = {{&cmac::Build::weight_bits, 25, "WEIGHT_BITS_must_be_from_8_to_24"},
               {&cmac::Build::banks, 8, "BANKS_must_equal_LANES_unless_SHARED"},
               {&cmac::Build::update_stages, 3, "UPDATE_STAGES_is_too_small"}};
  for (const auto& [parameter, value, rule] : cases) {
    core::Design design = streaming_design(plain_settings());
    design.build.*parameter = value;
    const std::string elaborate =
        fmt::format("{}; hierarchy -check -top {}", yosys_read_script(design, {}), kTopModule);
    for (const auto& command :
         {with_design({"verilator", "--lint-only", "--top-module", kTopModule}, design, "-G"),
          with_design({"iverilog", "-g2012", "-s", kTopModule}, design,
                      fmt::format("-P{}.", kTopModule)),
          std::vector<std::string>{"yosys", "-q", "-p", elaborate}}) {
      const ToolResult result = run_tool(command, scratch.path());
      BOOST_TEST(result.status != 0);
      BOOST_TEST(result.output.find(rule) != std::string::npos,
                 command[0] << ": " << result.output);
    }
  }
}

// Area figures mean something only if Yosys takes the source to say what Verilator does.
BOOST_AUTO_TEST_CASE(the_netlist_from_yosys_matches_the_model) {
  for (const core::Design& design : {frozen_design(), design_with_everything()}) {
    const ScratchFolder scratch;
    write_sources(read_rtl({}), scratch.path());
    require_success({"yosys", "-q", "-e", "Resizing", "-p",
                     fmt::format("{}; prep -flatten -top {}; write_verilog -noattr netlist.v",
                                 yosys_read_script(design, {}, "-DCMAC_TRACE"), kTopModule)},
                    scratch.path());
    SourceFile netlist = read_source(scratch.path(), "netlist.v");
    for (const auto& [name, value] : rtl_parameters(design)) {
      netlist.text.insert(netlist.text.rfind("endmodule"),
                          fmt::format("parameter {} = 0;\n", name));
    }
    write_sources({netlist, {"files.f", "netlist.v"}}, scratch.path());
    SimulationOptions options;
    options.rtl_dir = scratch.path();
    options.stream_stall_percent = 30;
    require_exact(run_stimulus(design, {1, 1000}, options).simulation);
  }
}

BOOST_AUTO_TEST_CASE(a_waveform_is_written) {
  const ScratchFolder scratch;
  SimulationOptions options;
  options.waveform = scratch.path() / "waves.fst";
  const auto size_after = [&](uint32_t rows) {
    require_exact(
        run_job(random_job(streaming_design(plain_settings()), rows, 1), options).simulation);
    return std::filesystem::file_size(options.waveform);
  };
  BOOST_TEST(size_after(500) > 2 * size_after(1));
}
