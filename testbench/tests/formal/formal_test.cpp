// Unbounded proofs of testbench/formal/ by property-directed reachability, in Yosys and ABC.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "cmacsim/target/synthesis.hpp"
#include "support/tool_runner.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

using namespace cmacsim;
using namespace cmacsim::testbench;

namespace {

// A cover is reached exactly when the assertion of its opposite fails.
constexpr const char* kCoverToAssert = R"(
module \$cover (input A, input EN);
  \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
)";

// The prover may put any value on these at any time. That only adds behaviours, and spares it the
// arithmetic.
constexpr const char* kCuts =
    "w:dut.sums w:dut.bank_data w:dut.datapath.cells w:dut.datapath.carries";

class Proof {
 public:
  Proof(std::string read_rtl, std::string top, std::string parameters)
      : read_(std::move(read_rtl)), top_(std::move(top)), parameters_(std::move(parameters)) {
    std::filesystem::copy(resource_dir() / "testbench/formal", folder_.path() / "formal");
    write_sources(testbench::read_rtl({}), folder_.path());
    write_sources({{"covers.v", kCoverToAssert}}, folder_.path());
  }

  void check_holds() const {
    const std::string proof = solve("chformal -cover -remove", "pdr -T 400");
    BOOST_TEST(has(proof, "Property proved"), proof);
    const std::string covers =
        solve("chformal -assert -remove; techmap -map covers.v t:$cover", "bmc3 -a -F 120 -T 400");
    BOOST_TEST((has(covers, "outputs are found to be SAT") && has(covers, "All ")), covers);
  }

  void check_fails_with(const std::string& file, const std::string& right,
                        const std::string& wrong) const {
    SourceFile source = read_source(folder_.path(), file);
    const size_t at = source.text.find(right);
    BOOST_TEST_REQUIRE(at != std::string::npos);
    source.text.replace(at, right.size(), wrong);
    write_sources({source}, folder_.path());
    const std::string proof = solve("chformal -cover -remove", "bmc3 -F 60 -T 400");
    BOOST_TEST(has(proof, "was asserted in frame"), proof);
  }

 private:
  static bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
  }

  // Registers with no initial value, and memories, start with any contents.
  std::string solve(const char* choose, const char* engine) const {
    const ToolResult yosys = run_tool(
        {"yosys", "-q", "-p",
         fmt::format(
             "{0}; read_verilog -sv -formal formal/*.sv; chparam {2} {1}; "
             "hierarchy -top {1}; proc; flatten; cutpoint {4}; {3}; memory_collect; memory_map; "
             "opt_expr; opt -keepdc -fast; opt_expr; wreduce -keepdc; opt_clean; techmap; opt "
             "-keepdc -fast; "
             "dffunmap; setundef -undriven -anyseq; aigmap; "
             "opt_clean; write_aiger -zinit model.aig",
             read_, top_, parameters_, choose, kCuts)},
        folder_.path());
    BOOST_TEST_REQUIRE(yosys.status == 0, yosys.output);
    const std::string script =
        fmt::format("read model.aig; fold; strash; scleanup; scorr; dc2; {}", engine);
    std::string output = run_tool({"yosys-abc", "-c", script}, folder_.path()).output;
    BOOST_TEST_MESSAGE(output);
    return output;
  }

  ScratchFolder folder_;
  std::string read_;
  std::string top_;
  std::string parameters_;
};

// Four overlays on two lanes, with two cells each. Frozen, as tables take 256 cycles to clear.
Proof small_accelerator(const char* rules, core::Layout layout, bool single_port = false,
                        uint32_t stream_words = 2) {
  core::Settings settings;
  settings.inputs = {{4}};
  settings.overlays = 4;
  settings.hash = core::Hash::kPolynomial;
  settings.weights = layout == core::Layout::kShared ? 4 : 8;
  settings.layout = layout;
  core::Hardware hardware;
  hardware.lanes = 2;
  hardware.banks = 2;
  hardware.weight_bits = 8;
  hardware.command_depth = 2;
  hardware.result_depth = 2;
  hardware.single_port = single_port;
  hardware.stream_words = stream_words;
  hardware.frozen = true;
  settings.multiplier = hardware.multiplier = hardware.counters = false;
  const core::Design design = core::design_for({core::describe(settings)}, hardware);
  const cmac::Build& build = design.build;
  return {yosys_read_script(design, {}), "formal_top",
          fmt::format("-set LANES {} -set ADDRESS_BITS {} -set SAMPLE_BITS {} -set SHARED {} "
                      "-set SINGLE_PORT {} {}",
                      build.lanes, build.address_bits(), 32 * build.stream_words, build.shared,
                      build.single_port, rules)};
}

}  // namespace

BOOST_AUTO_TEST_CASE(queues) {
  for (const int depth : {1, 3, 4}) {
    const Proof proof(
        "read_verilog -sv primitives/queue.sv primitives/occupancy.sv primitives/sram.sv",
        "queue_rules", fmt::format("-set DEPTH {}", depth));
    proof.check_holds();
    proof.check_fails_with("primitives/queue.sv", "32'(head_d)", "32'(head_q ^ pushed_q)");
  }
}

BOOST_AUTO_TEST_CASE(axi_lite_and_stream_handshakes) {
  const auto buses = [](uint32_t stream_words = 2) {
    return small_accelerator("-set ORDER 0", core::Layout::kPartitioned, false, stream_words);
  };
  buses().check_holds();
  buses(1).check_holds();
  buses().check_fails_with("bus/axi_lite_port.sv", "rvalid_o && !rready_i", "1'b0");
  buses().check_fails_with("datapath/scheduler.sv", "!no_slot && spaced_q", "spaced_q");
}

BOOST_AUTO_TEST_CASE(no_read_overtakes_a_write) {
  for (const auto& [layout, single_port] :
       {std::pair(core::Layout::kPartitioned, false), std::pair(core::Layout::kPartitioned, true),
        std::pair(core::Layout::kShared, false)}) {
    const Proof proof = small_accelerator("-set BUSES 0", layout, single_port);
    proof.check_holds();
    proof.check_fails_with("datapath/scheduler.sv", "wait_q <= distance;",
                           "wait_q <= distance - (WAIT_BITS'(learns_i) << SHARED);");
  }
}
