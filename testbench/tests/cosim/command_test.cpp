// The cmacsim program with the RV32 processor, as a user runs it.
#include <fmt/format.h>

#include <cstdio>

#include "bench.hpp"
#include "fixtures/edited_rtl.hpp"
#include "fixtures/workspace.hpp"
#include "gdb/gdb_server.hpp"
#include "table/table.hpp"

namespace cmacsim::testbench::test {
namespace {

using tests::check_outcome;
using tests::Words;
using tests::operator+;

struct Project : tests::Workspace {
  Project() {
    write("small.toml",
          "[data]\ngenerator = \"robot-arm\"\nrows = 500\n"
          "[network]\noverlays = 4\nlevels = 16\nweights = 256\n"
          "[training]\nrate = 0.25\nepochs = 1\n"
          "[accelerator]\nlanes = 2\n");
  }

  ToolResult cosim(const std::string& elf, const Words& options = {}) const {
    return cmacsim(Words{"cosim", elf, "--scenario", "small.toml", "--no-report"} + options);
  }

  // Returns what GDB prints, after checking that the run passes.
  std::string debug(const std::string& backend, const Words& commands) const {
    const std::string line = fmt::format(
        "cd '{}' && timeout 300 '{}' cosim '{}' --scenario small.toml --no-report --backend {} "
        "--gdb 0 --out debugged",
        path("").string(), CMACSIM_PROGRAM, template_elf, backend);
    FILE* program = popen(line.c_str(), "r");
    int port = 0;
    std::array<char, 200> text{};
    BOOST_TEST_REQUIRE(std::fgets(text.data(), text.size(), program) != nullptr);
    BOOST_TEST_REQUIRE(std::sscanf(text.data(), "Waiting for GDB on 127.0.0.1:%d", &port) == 1);
    Words gdb = {"gdb-multiarch", "-batch",
                 "-nx",           template_elf,
                 "-ex",           "set remotetimeout 200",
                 "-ex",           fmt::format("target remote 127.0.0.1:{}", port)};
    for (const std::string& command : commands) gdb = gdb + Words{"-ex", command};
    const ToolResult session = tool(gdb);
    while (std::fgetc(program) != EOF) continue;
    BOOST_TEST(pclose(program) == 0);
    return session.output;
  }

  const std::string template_elf = firmware_path("template/firmware");
};

// No slice starts before the last one on its track has ended, unless it lies within that one.
void check_tracks(const nlohmann::json& trace) {
  std::map<int, std::vector<double>> ends;
  for (const nlohmann::json& event : trace.at("traceEvents")) {
    if (event.at("ph") != "X") continue;
    const double from = std::round(event.at("ts").get<double>() * 1000);
    const double end = from + std::round(event.at("dur").get<double>() * 1000);
    std::vector<double>& open = ends[event.at("tid")];
    while (!open.empty() && open.back() <= from) open.pop_back();
    constexpr int kFunctions = 4;  // only calls nest
    BOOST_TEST_REQUIRE((open.empty() || (event.at("tid") == kFunctions && end <= open.back())));
    open.push_back(end);
  }
  BOOST_TEST(ends.size() >= 3U);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cosim_command, Project)

BOOST_AUTO_TEST_CASE(the_template_runs_on_both_back_ends_and_is_profiled) {
  check_outcome(cosim(template_elf, {"--log", "--set", "platform.clock_mhz=33"}), 0,
                {"test row 3:", "Profile", "500 operations, 0 value mismatches, 0 cycle"});
  BOOST_TEST(read("cmacsim-out/uart.txt").rfind("test row 1: ", 0) == 0U);
  BOOST_TEST(figure("/profile/recalls") == 100);
  const table::Table recalls = table::read_table(path("cmacsim-out/recalls.csv"));
  const size_t first_share = recalls.columns.size() - kShares - 1;
  BOOST_TEST_REQUIRE(recalls.columns.front().values.size() == 100U);
  double sum = 0;
  for (size_t share = 0; share < kShares; ++share)
    sum += recalls.columns[first_share + share].values[7];
  BOOST_TEST(sum == recalls.columns[first_share - 1].values[7]);
  check_tracks(nlohmann::json::parse(read("cmacsim-out/perfetto.json")));
}

BOOST_AUTO_TEST_CASE(the_summary_gives_the_stack_and_only_data_that_was_asked_for) {
  const Words bare = {"cosim", template_elf, "--backend", "tlm", "--no-report"};
  const ToolResult result = cmacsim(bare);
  check_outcome(
      result, 0,
      {"PASS", fmt::format("peak {} bytes of 65536", figure("/firmware/stack_peak_bytes"))});
  for (const char* unasked : {"torque", "Network", "Note"}) {
    BOOST_TEST(result.output.find(unasked) == std::string::npos, result.output);
  }
  check_outcome(cmacsim(bare + Words{"--set", "data.rows=500"}), 0, {"torque", "Network"});
}

BOOST_AUTO_TEST_CASE(picolibcs_start_up_keeps_a_loaded_file_and_its_stack_is_watched) {
  const auto with_frame = [&](const char* name, uint32_t bytes) {
    write("bytes", {reinterpret_cast<const char*>(&bytes), sizeof bytes});
    return cosim(firmware_path(name), {"--backend", "tlm", "--load", "bytes=bytes"});
  };
  const Words overflow = {"stack overflow",
                          marked_place("testbench/tests/cosim/firmware/picolibc.c", "// mark")};
  check_outcome(with_frame("picolibc_with_heap", 1024), 0, {"bytes of 2048"});
  const double peak = figure("/firmware/stack_peak_bytes");
  check_outcome(with_frame("picolibc_with_heap", 4096), 1, overflow);
  // With no heap, the stack has all the RAM above the variables.
  check_outcome(with_frame("picolibc", 4096), 0);
  BOOST_TEST(figure("/firmware/stack_peak_bytes") == peak + 3072);
  check_outcome(with_frame("picolibc", 32768), 1, overflow);
}

BOOST_AUTO_TEST_CASE(a_step_of_two_commands_misses_its_deadline_once) {
  const Exercise choice = Exercise::kControlSteps;
  write("choice", {reinterpret_cast<const char*>(&choice), sizeof choice});
  const Words command = {"cosim",      firmware_path("exercises"),
                         "--scenario", "small.toml",
                         "--load",     "choice=choice",
                         "--backend",  "tlm",
                         "--log"};
  check_outcome(cmacsim(tests::with_settings(
                    command, {"platform.deadline_us=0.1", "data.targets=['shoulder torque']"})),
                1, {"deadline_misses is 10:", "a step of 2 commands"});
  const table::Table steps = table::read_table(path("cmacsim-out/recalls.csv"));
  BOOST_CHECK(steps.columns.back().values == std::vector<double>(10, 2));
  check_tracks(nlohmann::json::parse(read("cmacsim-out/perfetto.json")));
  BOOST_TEST(read("cmacsim-out/report.html").find("of 10 steps") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(run_reports_the_profile_the_deadline_and_the_speed_up) {
  const Words run = {"run",   "small.toml",
                     "--set", "platform.deadline_us=2",
                     "--set", "expect.latency.deadline_misses.max=49"};
  const Words loaded = {"--set", "platform.background_gap=3000"};
  check_outcome(cmacsim(run + loaded + Words{"--no-report", "--out", "host"}), 0,
                {"does nothing unless"});
  check_outcome(cmacsim(run + loaded + Words{"--set", "platform.cpu=rv32"}), 0, {"Speed-up"});
  BOOST_TEST(read("cmacsim-out/predictions.csv") == read("host/predictions.csv"));
  BOOST_TEST(figure("/latency/deadline_misses") > 0);
  BOOST_TEST(figure("/latency/deadline_misses") < figure("/profile/recalls") / 10);
  BOOST_TEST(figure("/speed_up/stream") > figure("/speed_up/poll"));
  const std::string page = read("cmacsim-out/report.html");
  for (const char* part : {"A typical recall", "The slowest recall", "Other interrupts +",
                           "Deadline misses", "Speed-up over software", "Stalls, in cycles"}) {
    BOOST_TEST(page.find(part) != std::string::npos, "missing: " << part);
  }
}

BOOST_AUTO_TEST_CASE(a_processor_cost_changes_the_drivers_share) {
  check_outcome(cosim(template_elf, {"--backend", "tlm"}), 0);
  check_outcome(
      cosim(template_elf, {"--backend", "tlm", "--set", "processor.load=6", "--out", "slow"}), 0);
  BOOST_TEST(figure("/profile/shares/driver/min", "slow") > figure("/profile/shares/driver/max"));
  BOOST_TEST(figure("/profile/shares/hash/total", "slow") == figure("/profile/shares/hash/total"));
}

BOOST_AUTO_TEST_CASE(gdb_debugs_either_back_end_and_changes_no_timing) {
  check_outcome(cosim(template_elf, {"--backend", "tlm"}), 0);
  for (const char* backend : {"tlm", "rtl"}) {
    const std::string printed =
        debug(backend, {"break main", "continue", "stepi", "next", "awatch *(int*)0x40000104",
                        "continue", "backtrace", "print *(cmac::TrainAndTestJob*)cmacsim_job",
                        "info registers pc", "x/x 0x40000000", "x/x 0x40100000", "x/2x 0x10000000",
                        "x/x 0x0200bff8", "delete", "continue"});
    check_outcome({0, printed}, 0,
                  {"Breakpoint 1, main", "watchpoint 2", "Driver", "train_rows = 400",
                   fmt::format("{:#010x}", cmac::kIdentity), "exited normally"});
    BOOST_TEST(printed.find("Cannot access") == std::string::npos, printed);
    BOOST_TEST(figure("/cycles", "debugged") == figure("/cycles"));
    BOOST_TEST(read("debugged/perfetto.json") == read("cmacsim-out/perfetto.json"));
  }
}

BOOST_AUTO_TEST_CASE(a_divergence_is_traced_to_its_line_with_a_waveform) {
  tests::EditedRtl(path("rtl"))
      .edit("cmac_core.sv", ".result_i(result)", ".result_i(result ^ 32'd64)");
  check_outcome(cosim(template_elf, {"--rtl-dir", "rtl"}), 1,
                {"the model has a read of NEXT_RESULT (0x00e4) with 0x0 in cycle",
                 "the RTL has a read of NEXT_RESULT (0x00e4) with 0x40 in cycle",
                 "at " + marked_place("firmware/rv32/template/main.cpp", "driver.train(") +
                     " in main (pc 0x8",
                 "divergence.fst"});
  // An FST file starts with a header block, which gives its first and last time, big-endian.
  const std::string waveform = read("cmacsim-out/divergence.fst");
  const auto cycle_at = [&](size_t offset) {
    uint64_t picoseconds = 0;
    for (const char byte : waveform.substr(offset, 8))
      picoseconds = picoseconds << 8 | static_cast<uint8_t>(byte);
    return picoseconds / 10'000;
  };
  const std::string mismatch = results()["cosim"]["first_mismatch"];
  const uint64_t cycle = std::stoull(mismatch.substr(mismatch.rfind(' ')));
  BOOST_TEST(cycle_at(9) + 100 < cycle);
  BOOST_TEST(cycle_at(17) > cycle + 100);
  BOOST_TEST(cycle_at(17) - cycle_at(9) <= 410U);
}

BOOST_AUTO_TEST_CASE(misuse_fails_the_run_and_names_the_line) {
  write("choice", std::string(4, '\0'));
  check_outcome(cosim(firmware_path("bugs"), {"--backend", "tlm", "--load", "choice=choice"}), 1,
                {"empty result queue", marked_place(kBugsSource, "// mark: empty"), "FAIL"});
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_with_its_cause) {
  write("five", "12345");
  const std::string bugs = firmware_path("bugs");
  const rv32::GdbServer taken(0);
  check_outcome(cosim("small.toml"), 2, {"small.toml: not an ELF file"});
  check_outcome(cosim(CMACSIM_PROGRAM), 2, {"not RISC-V"});
  check_outcome(cosim("missing.elf"), 2, {"missing.elf: cannot open"});
  check_outcome(cosim(bugs, {"--set", "platform.ram_kib=64"}), 2, {"does not fit memory"});
  check_outcome(cosim(bugs, {"--load", "choice"}), 2, {"SYMBOL=FILE"});
  check_outcome(cosim(bugs, {"--load", "choise=five"}), 2, {"no symbol choise"});
  check_outcome(cosim(bugs, {"--load", "choice=six"}), 2, {"six: cannot read"});
  check_outcome(cosim(bugs, {"--load", "choice=five"}), 2,
                {"five has 5 bytes, and choice holds 4"});
  check_outcome(cosim(bugs, {"--load", "cleared_at_start=five"}), 2, {"CMACSIM_INPUT"});
  check_outcome(cosim(bugs, {"--gdb", "70000"}), 2, {"--gdb"});
  check_outcome(cosim(bugs, {"--gdb", std::to_string(taken.port())}), 2, {"another port"});
  check_outcome(cosim(bugs, {"--backend", "core"}), 2, {"--backend"});
  BOOST_TEST(!exists("cmacsim-out"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::testbench::test
