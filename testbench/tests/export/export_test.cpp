// Exported folders, in the hands of the tools that their users have.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <sstream>

#include "core/scaling.hpp"
#include "fixtures/edited_rtl.hpp"
#include "fixtures/workspace.hpp"

using namespace cmacsim::tests;

namespace {

struct Exported : Workspace {
  Exported() {
    write("arm.toml",
          "[data]\ngenerator = \"robot-arm\"\nrows = 300\n"
          "[network]\noverlays = 6\nlevels = 36\nweights = 128\n"
          "[training]\nrate = 0.5\nepochs = 2\n[accelerator]\nlanes = 2\n");
  }

  cmacsim::ToolResult export_to(const std::string& out, const Words& settings = {},
                                const std::string& file = "arm.toml") const {
    Words arguments = {"export", file, "--out", out, "--backend", "tlm"};
    for (const std::string& setting : settings) arguments = arguments + Words{"--set", setting};
    return cmacsim(arguments);
  }

  cmacsim::ToolResult make(const std::string& folder, const char* target,
                           const Words& variables = {}) const {
    return tool(Words{"make", "-s", "-C", folder, target} + variables);
  }

  void edit(const std::string& name, const std::string& from, const std::string& to) const {
    BOOST_TEST_REQUIRE(read(name).find(from) != std::string::npos, name << " lacks " << from);
    write(name, boost::replace_first_copy(read(name), from, to));
  }

  void add_a_hash_stage() const {
    const EditedRtl rtl(path("edited"));
    // As docs/integration.md shows it.
    rtl.edit("cmac_datapath.sv", ".STAGES(HASH_STAGES)", ".STAGES(HASH_STAGES - 1)");
    rtl.edit(
        "cmac_datapath.sv", ".addresses_o(addresses_next)\n  );",
        ".addresses_o(early));\nalways_ff @(posedge clk_i) if (advance) addresses_next <= early;");
    rtl.edit("cmac_datapath.sv", "] addresses_next,", "] early, addresses_next,");
  }

  // The model is not told of this one.
  void delay_every_result() const {
    EditedRtl(path("edited"))
        .edit("cmac_accelerator.sv", ".COMMAND_STAGES(COMMAND_STAGES)", ".COMMAND_STAGES(2)");
  }

  // What a host program prints, which has the exported network.hpp and nothing else of ours.
  std::string output_of(const std::string& folder, const std::string& body) const {
    write(folder + "/firmware/probe.cpp",
          "#include <stdio.h>\n#include \"network.hpp\"\nusing namespace cmac::trained;\n"
          "int main() {" +
              body + "}\n");
    check_outcome(tool({"g++", "-std=c++17", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off",
                        folder + "/firmware/probe.cpp", "-o", "probe"}),
                  0);
    return tool({path("probe")}).output;
  }

  void write_table(const std::string& name, const std::string& header) const {
    std::string text = header + '\n';
    for (int row = 0; row < 100; ++row) {
      text += fmt::format("{},{},{}\n", row % 11, row % 7, std::sin(row % 11) + row % 7);
    }
    write(name, text);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_moved_folder_passes_its_testbench_and_synthesises, Exported) {
  check_outcome(cmacsim({"export", "arm.toml", "--set", "accelerator.frozen=true", "--set",
                         "accelerator.multiplier=false", "--set", "accelerator.weight_bits=8",
                         "--set", "accelerator.lanes=1", "--set", "accelerator.stream=true"}),
                0, {"0 value mismatches, 0 cycle mismatches", "datasheet.md"});
  const Workspace elsewhere;
  std::filesystem::rename(path("cmacsim-export"), elsewhere.path("a folder"));
  const std::string folder = elsewhere.path("a folder");
  check_outcome(
      make(folder, "test"), 0,
      {"PASS: 192 weights loaded", "PASS: 192 weights from files", "64 streamed results"});
  check_outcome(make(folder, "synth", {"FAMILY=xilinx"}), 0, {"cmac_top", "LUT6", "FDRE"});
  check_outcome(tool({"env", "-C", folder, "verilator", "--lint-only", "-Wall", "-f", "files.f",
                      "--top-module", "cmac_top"}),
                0);

  std::istringstream files(elsewhere.read("a folder/files.f"));
  const std::string core = elsewhere.read("a folder/cmac.core");
  for (std::string name; files >> name;) BOOST_TEST(core.find("- " + name) != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(every_unit_passes_under_icarus, Exported) {
  const std::vector<Words> builds = {
      {"network.hash=polynomial", "accelerator.inputs=7", "accelerator.outputs=3",
       "accelerator.weight_bits=9", "accelerator.command_depth=1", "accelerator.result_depth=1",
       "accelerator.bus=apb", "accelerator.pipeline=short", "accelerator.overlap_training=true"},
      {"network.layout=shared", "network.hash=remainder", "network.weights=101",
       "accelerator.stream_words=3", "training.smoothing=0.05", "accelerator.weight_bits=24",
       "accelerator.bus=wishbone", "accelerator.pipeline=deep", "accelerator.dsp=true"},
      {"network.quantiser=quantiles", "network.basis=cubic", "network.wrap=[true,true,false,false]",
       "network.range=[[-3.2,3.2],[-3.2,3.2],[-2,2],[-2,2]]", "accelerator.networks=3",
       "accelerator.single_port=true", "accelerator.sram_latency=3", "accelerator.stream=true",
       "accelerator.keep_weights=false"}};
  for (const Words& settings : builds) {
    BOOST_TEST_CONTEXT(settings.front()) {
      check_outcome(export_to("out", settings), 0);
      check_outcome(make("out", "test"), 0, {"PASS"});
    }
  }
}

BOOST_FIXTURE_TEST_CASE(the_testbench_fails_on_planted_bugs, Exported) {
  struct Bug {
    std::string file, from, to, message;
  };
  const std::vector<Bug> bugs = {
      {"rtl/cmac_scaler.sv", "+ OUT_BITS'(unrounded[0])", "", "RDATA is"},
      {"rtl/cmac_top.sv", ".SRAM_LATENCY(1)", ".SRAM_LATENCY(2)", "RDATA is"},
      {"rtl/cmac_weight_port.sv", "!rst_ni ? KEEP_WEIGHTS == 0 : clear_i || (clearing_q",
       "!rst_ni || clear_i || (clearing_q", "FAIL in cycle"},
      // Every value stays right, and a streamed training step takes a cycle longer.
      {"rtl/cmac_accelerator.sv", "SUM_CYCLES + UPDATE_STAGES;", "SUM_CYCLES + UPDATE_STAGES + 1;",
       "FAIL in cycle"},
      {"rtl/cmac_top.sv", ".irq_o(irq)", ".irq_o()", "the interrupt is"},
      {"rtl/cmac_top.sv", ".sample_tlast_i(s_axis_tlast)", ".sample_tlast_i(1'b0)", "TLAST is"},
      {"testbench/edges.hex", "7fffffff", "", "missing or short"}};
  check_outcome(export_to("out", {"accelerator.stream=true"}), 0);
  for (const Bug& bug : bugs) {
    BOOST_TEST_CONTEXT(bug.from) {
      const std::string sound = read("out/" + bug.file);
      edit("out/" + bug.file, bug.from, bug.to);
      check_outcome(make("out", "test"), 2, {bug.message});
      write("out/" + bug.file, sound);
    }
  }
  check_outcome(make("out", "test"), 0, {"PASS"});
}

BOOST_FIXTURE_TEST_CASE(retimed_rtl_is_reported_and_exported_with_its_own_cycles, Exported) {
  delay_every_result();
  constexpr double kModelLatency = 3 + 1 + 6;
  const Words edited = with_settings(
      {"arm.toml", "--rtl-dir", "edited"},
      {"accelerator.stream=true", "accelerator.pipeline=short", "accelerator.keep_weights=true"});
  for (const char* cpu : {"platform.cpu=host", "platform.cpu=rv32"}) {
    const Words run = Words{"run", "--no-report", "--set", cpu} + edited;
    check_outcome(cmacsim(run + Words{"--values-only"}), 0);
    check_outcome(cmacsim(run + Words{"--backend", "rtl", "--out", "alone"}), 0);
    BOOST_TEST(figure("/latency/recall/max") == kModelLatency + 1);
    for (const char* part : {"latency", "throughput", "cycles", "counters"}) {
      BOOST_TEST(results().at(part) == results("alone").at(part));
    }
  }

  check_outcome(cmacsim(Words{"export"} + edited), 1, {"Nothing was exported"});
  for (const Words& choice : {Words{"--backend", "rtl"}, Words{"--values-only"}}) {
    check_outcome(cmacsim(Words{"export", "--out", "out"} + edited + choice), 0);
    check_outcome(make("out", "test"), 0, {"PASS"});
    BOOST_TEST(figure("/latency/recall/max", "out") == kModelLatency + 1);
  }
}

BOOST_FIXTURE_TEST_CASE(a_stage_that_the_user_adds_is_exact_once_the_model_is_told, Exported) {
  add_a_hash_stage();
  write("arm.toml", read("arm.toml") + "[accelerator.stages]\nhash_unit = 7\n");
  check_outcome(cmacsim({"explore", "arm.toml", "--rtl-dir", "edited", "--no-synthesis",
                         "--no-report", "--set", "explore.accelerator.command_depth=[4]"}),
                0, {"0 cycle mismatches", "--rtl-dir=edited"});
  BOOST_TEST(figure("/latency/recall/max") == 3 + 1 + 16 + 1);
  BOOST_TEST(read("cmacsim-out/recommended.toml").find("stages.hash_unit = 7") !=
             std::string::npos);
  check_outcome(export_to("out", {"network.basis=linear", "accelerator.stages.hash_unit=3"}), 2,
                {"accelerator.stages.hash_unit", "4 at least"});
}

// Training polls, so only the testbench's vectors reach the streams.
BOOST_FIXTURE_TEST_CASE(rtl_that_would_fail_its_testbench_is_not_exported, Exported) {
  EditedRtl(path("edited")).edit("cmac_command_port.sv", "streaming_i && tlast_i", "1'b0");
  for (const char* backend : {"both", "rtl"}) {
    check_outcome(cmacsim({"export", "arm.toml", "--rtl-dir", "edited", "--backend", backend,
                           "--set", "accelerator.stream=true"}),
                  1, {"with TLAST", "Nothing was exported"});
    BOOST_TEST(!exists("cmacsim-export/Makefile"));
  }
}

BOOST_FIXTURE_TEST_CASE(the_example_builds_alone_and_runs_on_the_processor, Exported) {
  check_outcome(export_to("out", {"network.quantiser=quantiles", "network.basis=linear"}), 0);
  check_outcome(
      tool({"riscv64-unknown-elf-g++", "-march=rv32imc", "-mabi=ilp32", "-std=c++17",
            "-ffreestanding", "-Wall", "-Wextra", "-Werror", "-c", "out/firmware/example.cpp"}),
      0);

  copy(std::filesystem::path(CMACSIM_SOURCE_DIR) / "firmware/rv32/template/CMakeLists.txt",
       path("out/firmware"));
  edit("out/firmware/CMakeLists.txt", "main.cpp", "example.cpp");
  check_outcome(tool({"cmake", "-G", "Ninja", "-S", "out/firmware", "-B", "firmware",
                      std::string("-DCMACSIM_DIR=") + CMACSIM_SOURCE_DIR}),
                0);
  const auto build_and_run = [&] {
    check_outcome(tool({"cmake", "--build", "firmware"}), 0);
    return cmacsim({"cosim", "firmware/firmware.elf", "--scenario", "out/resolved.toml",
                    "--backend", "tlm", "--no-report"});
  };
  check_outcome(build_and_run(), 0);
  edit("out/firmware/network.hpp", ".encode(inputs[i]);", ".encode(inputs[i] / 2);");
  check_outcome(build_and_run(), 1, {"100"});
}

BOOST_FIXTURE_TEST_CASE(exported_scaling_gives_the_codes_of_the_core, Exported) {
  check_outcome(
      export_to("out", {"network.levels=[96,100,100,36]", "network.wrap=[true,false,false,false]",
                        "network.range=[[-0.48,0.48],[0,1],[-1e-3,3],[-2,2]]",
                        "network.knee=[0,0,0,0.01]"}),
      0);
  const std::vector<cmacsim::core::InputEncoder> encoders = {{{-0.48, 0.48}, {96, true}},
                                                             {{0, 1}, {100}},
                                                             {{-1e-3, 3}, {100}},
                                                             {{-2, 2}, {36, false, {}, 0.01}}};
  std::string expected;
  for (int hundredths = -400; hundredths <= 400; ++hundredths) {
    for (const auto& encoder : encoders)
      expected += fmt::format("{} ", encoder(hundredths / 100.0));
  }
  BOOST_TEST((output_of("out", R"(for (int n = -400; n <= 400; ++n)
      for (const auto& scale : kInputScales) printf("%d ", scale.encode(n / 100.0));)") ==
              expected));
}

BOOST_FIXTURE_TEST_CASE(column_names_stay_text, Exported) {
  const Words names = {R"(a*/ "q" \ ??/)", "<b>|`x` @WEIGHTS@ {0}", "\u6e29\u5ea61 $(id)"};
  write_table("[t](u).csv", R"("a*/ ""q"" \ ??/",)" + names[1] + ',' + names[2]);
  check_outcome(export_to("out", {"network.weights=256"}, "[t](u).csv"), 0);
  BOOST_TEST(output_of("out", R"(for (const auto& scale : kInputScales) puts(scale.name);
                                 puts(kOutputScales[0].name);)") ==
             fmt::format("{}\n", fmt::join(names, "\n")));
  const std::string sheet = read("out/datasheet.md");
  BOOST_TEST(sheet.find("| &#60;b&#62;&#124;&#96;x&#96; &#64;WEIGHTS&#64; ") != std::string::npos);
  BOOST_TEST(sheet.find("[t](u)") == std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(an_explored_folder_gives_its_recommendation, Exported) {
  write("sweep/points.csv", "");
  check_outcome(export_to("out", {}, "sweep"), 2, {"no recommended.toml"});
  write("sweep/recommended.toml", read("arm.toml") + "weight_bits = 11\n");
  check_outcome(export_to("out", {}, "sweep"), 0);
  BOOST_TEST(read("out/rtl/cmac_top.sv").find(".WEIGHT_BITS(11)") != std::string::npos);

  check_outcome(cmacsim({"run", "sweep/recommended.toml", "--backend", "core", "--no-report"}), 0);
  BOOST_TEST(read("out/weights.cmac") == read("cmacsim-out/weights.cmac"));
}

BOOST_FIXTURE_TEST_CASE(edited_files_and_failed_runs_replace_nothing, Exported) {
  check_outcome(export_to("out"), 0);
  const std::string weights = read("out/weights.hex");
  write("strict.toml", read("arm.toml") + "[expect]\n\"accuracy.test_rmse\" = { max = 0 }\n");
  check_outcome(export_to("out", {"training.epochs=3"}, "strict.toml"), 1,
                {"Nothing was exported"});
  check_outcome(cmacsim({"export", "arm.toml", "--out", "out", "--backend", "reference"}), 2);
  check_outcome(export_to("out", {"network.variant=sop"}), 2, {"needs more than 128 weights"});
  edit("out/firmware/example.cpp", "return 100", "return 7");
  check_outcome(export_to("out", {"training.epochs=3"}), 2, {"example.cpp", "edited"});
  BOOST_TEST(read("out/firmware/example.cpp").find("return 7") != std::string::npos);
  BOOST_TEST(read("out/weights.hex") == weights);

  std::filesystem::remove(path("out/firmware/example.cpp"));
  check_outcome(export_to("out", {"training.epochs=3"}), 0);
  BOOST_TEST(read("out/weights.hex") != weights);
}
