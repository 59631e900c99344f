// Exports for a part, and two of them in one project.
#include <fmt/format.h>

#include "tiny_build.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(drop_in, TinyBuild)

BOOST_AUTO_TEST_CASE(every_command_of_a_data_sheet_works_and_the_part_meets_its_clock) {
  const Words up5k = {"target.device=ice40-up5k", "accelerator.single_port=true",
                      "accelerator.multiplier=true"};
  check_outcome(on_model("export", up5k, {"--name", "left", "--out", "out"}), 0,
                {"after routing", "1 of 4 single-port RAMs"});
  const nlohmann::json figures = results("out");
  BOOST_TEST(
      (figures["synthesis"]["device"] == "ice40-up5k" && figures["synthesis"]["placed"] == true));
  for (const char* name : {"ram_blocks", "dsp_blocks", "single_port_rams"})
    BOOST_TEST(figures["synthesis"][name] == figures["estimate"][name]);
  const double clock = figure("/clock/mhz", "out");
  BOOST_TEST(clock == std::floor(figure("/synthesis/fmax_mhz", "out")));
  const std::string sheet = read("out/datasheet.md");
  const size_t from = sheet.find("```sh") + 5;
  check_outcome(
      shell("cd out" + sheet.substr(from, sheet.find("```", from) - from)), 0,
      {"PASS: 128 weights from files", "SB_LUT4", fmt::format("PASS at {:.2f} MHz", clock)});
  BOOST_TEST(exists("out/example.o"));
  check_outcome(shell("cd out; verilator --lint-only -Wall -f files.f device/left_pin_wrapper.sv "
                      "--top-module left_pin_wrapper"),
                0);

  check_outcome(
      on_model("run", up5k + Words{fmt::format("platform.clock_mhz={}", clock)}, {"--no-report"}),
      0, {"which you set and the design reaches", "PASS\n"});
  check_outcome(on_model("run", up5k + Words{fmt::format("platform.clock_mhz={}", clock + 1)},
                         {"--no-report"}),
                1, {"but on ice40-up5k the design reaches"});
}

BOOST_AUTO_TEST_CASE(a_part_that_is_only_mapped_gives_no_time_and_leaves_a_clock_unchecked) {
  check_outcome(
      on_model("export", {"target.device=xc7a35t", "platform.clock_mhz=150"}, {"--out", "out"}), 0,
      {"of 20800 logic cells", "not placed", "PASS, with 1 bound not checked"});
  BOOST_TEST(read("out/cmac_top.sdc").find("-period 6.667") != std::string::npos);
  check_outcome(tool({"make", "-C", "out", "device"}), 0, {"FDRE"});
  const ToolResult unclocked = on_model("run", {"target.device=xc7a35t"});
  check_outcome(unclocked, 0);
  BOOST_TEST((unclocked.output + read("cmacsim-out/report.html")).find(" MHz") ==
             std::string::npos);
  BOOST_TEST(read("cmacsim-out/resolved.toml").find("clock_mhz") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(two_exports_compile_into_one_design_and_one_program) {
  check_outcome(on_model("export", {}, {"--name", "left", "--out", "a"}), 0);
  check_outcome(on_model("export",
                         {"accelerator.weight_bits=21", "accelerator.stream=true",
                          "network.variant=multi-resolution", "accelerator.frozen=false",
                          "network.weights=512"},
                         {"--name", "right", "--out", "b"}),
                0);
  write("both.v",
        "module both(input aclk, input aresetn, output [1:0] irq);\n"
        "  left_wrapper a(.aclk(aclk), .aresetn(aresetn), .irq(irq[0]));\n"
        "  right_wrapper b(.aclk(aclk), .aresetn(aresetn), .irq(irq[1]), "
        ".s_axis_tvalid(1'b0));\nendmodule\n");
  check_outcome(shell("iverilog -g2012 -s both $(sed 's|^|a/|' a/files.f) $(sed 's|^|b/|' "
                      "b/files.f) ?/rtl/*.v both.v\n"
                      "yosys -q -p 'read_verilog b/rtl/right_wrapper.v'"),
                0);
  BOOST_TEST(read("b/right.core").find("name: cmacsim:export:right:") != std::string::npos);

  write("both.cpp", R"(#include <stdio.h>
#include "a/firmware/network.hpp"
#include "b/firmware/network.hpp"
static_assert(sizeof cmac::left::kWeightBytes == 128 * 9 / 8);
int main() {
  for (uint32_t n = 0; n < cmac::left::kWeightCount; ++n) printf("%03x\n", cmac::left::kWeights[n] & 0x1FF);
  for (uint32_t n = 0; n < cmac::right::kWeightCount; ++n) printf("%06x\n", (cmac::right::kWeights + n)[0] & 0x1FFFFF);
  for (uint32_t n = 0; n < cmac::left::kWeightCount; ++n) if (cmac::left::kWeights[n] < 0) return 0;
  return 1;
})");
  const ToolResult program = shell("g++ -std=c++17 -Wall -Wextra -Werror both.cpp -o both; ./both");
  check_outcome(program, 0);
  BOOST_TEST((program.output == read("a/weights.hex") + read("b/weights.hex")));
  for (const char* name : {"wire", "class", "2fast", "a;b", "Left"})
    check_outcome(on_model("export", {}, {"--name", name}), 2, {"--name"});
}

BOOST_AUTO_TEST_CASE(a_design_that_does_not_fit_says_what_it_lacks) {
  check_outcome(
      on_model("run",
               {"target.device=ice40-hx8k", "network.weights=16384", "accelerator.weight_bits=16"},
               {"--no-report"}),
      1, {"it needs 64 RAM blocks, 32 more than the ice40-hx8k's 32"});
  BOOST_TEST(results()["synthesis"]["fits"] == false);
  check_outcome(on_model("export", {"target.device=ice40-hx8k", "network.weights=1048576"}), 1,
                {"by estimate", "Nothing was exported"});
  check_outcome(on_model("run", {"network.weights=65536"}, {"--no-report"}), 0,
                {"smallest known part that it fits is the ecp5-25f"});
}

BOOST_AUTO_TEST_SUITE_END()

// Any edit to the RTL moves the routed clock, and the manual has users run this scenario.
BOOST_FIXTURE_TEST_CASE(the_shipped_up5k_scenario_meets_its_own_bounds, Workspace) {
  check_outcome(cmacsim({"synth", shipped_scenario("up5k"), "--no-report"}), 0, {"PASS"});
}

}  // namespace cmacsim::tests
