// Unbounded proofs of testbench/formal/ by property-directed reachability, in Yosys and ABC.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "cmacsim/target/flow.hpp"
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
    "w:dut.core.sums w:dut.core.bank_data w:dut.core.datapath.cells w:dut.core.datapath.carries";

class Proof {
 public:
  Proof(std::string read_rtl, std::string top, std::string parameters)
      : read_(std::move(read_rtl)), top_(std::move(top)), parameters_(std::move(parameters)) {
    std::filesystem::copy(resource_dir() / "testbench/formal", folder_.path() / "formal");
    write_sources(testbench::read_rtl({}), folder_.path());
    write_sources({{"covers.v", kCoverToAssert}}, folder_.path());
  }

  void check_holds() const {
    const std::string proof = solve("chformal -cover -remove", "pdr -nct -T 400");
    BOOST_TEST(has(proof, "Property proved"), proof);
    check_covers();
  }

  void check_holds_for(int cycles) const {
    const std::string proof = solve("chformal -cover -remove", fmt::format("bmc3 -F {}", cycles));
    BOOST_TEST(has(proof, fmt::format("No output asserted in {} frames", cycles)), proof);
    check_covers();
  }

  void check_fails_with(const std::string& file, const std::string& right, const std::string& wrong,
                        int cycles = 60) const {
    SourceFile source = read_source(folder_.path(), file);
    const size_t at = source.text.find(right);
    BOOST_TEST_REQUIRE(at != std::string::npos);
    source.text.replace(at, right.size(), wrong);
    write_sources({source}, folder_.path());
    const std::string proof =
        solve("chformal -cover -remove", fmt::format("bmc3 -F {} -T 400", cycles));
    BOOST_TEST(has(proof, "was asserted in frame"), proof);
  }

 private:
  static bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
  }

  void check_covers() const {
    const std::string covers =
        solve("chformal -assert -remove; techmap -map covers.v t:$cover", "bmc3 -a -F 120 -T 400");
    BOOST_TEST((has(covers, "outputs are found to be SAT") && has(covers, "All ")), covers);
  }

  // Registers with no initial value, and memories, start with any contents.
  std::string solve(const char* choose, const std::string& engine) const {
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
Proof small_accelerator(const char* rules,
                        const std::function<void(core::Settings&, core::Hardware&)>& change) {
  core::Settings settings;
  settings.inputs = {{4}};
  settings.overlays = 4;
  settings.hash = core::Hash::kPolynomial;
  settings.weights = 8;
  core::Hardware hardware;
  hardware.lanes = 2;
  hardware.banks = 2;
  hardware.weight_bits = 8;
  hardware.command_depth = 2;
  hardware.result_depth = 2;
  hardware.stream_words = 2;
  hardware.frozen = true;
  hardware.pipeline = cmac::Depth::kShort;
  settings.multiplier = hardware.multiplier = hardware.counters = false;
  change(settings, hardware);
  const core::Design design = core::design_for({core::describe(settings)}, hardware);
  const cmac::Build& build = design.build;
  return {yosys_read_script(design, {}, "-formal -DCMAC_ASSERTIONS"), "formal_top",
          fmt::format("-set LANES {} -set ADDRESS_BITS {} -set SAMPLE_BITS {} -set SHARED {} "
                      "-set SINGLE_PORT {} -set BUS {} {}",
                      build.lanes, build.address_bits(), 32 * build.stream_words, build.shared,
                      build.single_port, build.bus, rules)};
}

Proof on_bus(cmac::BusKind bus, uint32_t stream_words = 2) {
  return small_accelerator("-set ORDER 0", [&](auto&, core::Hardware& hardware) {
    hardware.bus = bus;
    hardware.stream_words = stream_words;
  });
}

void check_order(const Proof& proof) {
  proof.check_holds();
  proof.check_fails_with("datapath/cmac_scheduler.sv", "wait_q <= distance;",
                         "wait_q <= distance - (WAIT_BITS'(learns_i) << SHARED);");
}

}  // namespace

BOOST_AUTO_TEST_CASE(queues) {
  for (const auto& [depth, stages] : {std::pair(1, 2), {2, 2}, {3, 2}, {4, 2}, {3, 1}, {2, 0}}) {
    const Proof proof(
        "read_verilog -sv primitives/cmac_queue.sv primitives/cmac_occupancy.sv "
        "primitives/cmac_select.sv "
        "primitives/cmac_two_port_ram.sv primitives/cmac_register_file.sv",
        "queue_rules", fmt::format("-set DEPTH {} -set STAGES {}", depth, stages));
    proof.check_holds();
    proof.check_fails_with("primitives/cmac_queue.sv", "rst_ni && !flush_i", "rst_ni");
  }
}

BOOST_AUTO_TEST_CASE(axi_lite_and_stream_handshakes) {
  constexpr auto kAxi = cmac::BusKind::kAxi4Lite;
  on_bus(kAxi).check_holds();
  on_bus(kAxi).check_fails_with("bus/cmac_axi_lite_port.sv", "rvalid_o && !rready_i", "1'b0");
  on_bus(kAxi).check_fails_with("datapath/cmac_scheduler.sv", "!no_slot && spaced_q", "spaced_q");
  // A read that waits behind a streamed result would wait as long as the stream's sink likes.
  on_bus(kAxi).check_fails_with("cmac_core.sv", "no_result && (", "!result_ready && (");
}

BOOST_AUTO_TEST_CASE(apb_transfers) {
  on_bus(cmac::BusKind::kApb, 1).check_holds();
  on_bus(cmac::BusKind::kApb)
      .check_fails_with("bus/cmac_apb_port.sv", "psel_i && !penable_i", "psel_i");
}

BOOST_AUTO_TEST_CASE(wishbone_cycles) {
  on_bus(cmac::BusKind::kWishbone).check_holds();
  on_bus(cmac::BusKind::kWishbone)
      .check_fails_with("bus/cmac_wishbone_port.sv", "strobed && wanted_q", "strobed");
}

BOOST_AUTO_TEST_CASE(no_read_overtakes_a_write) {
  constexpr const char* kOrder = "-set BUSES 0";
  check_order(small_accelerator(kOrder, [](auto&, auto&) {}));
  check_order(
      small_accelerator(kOrder, [](auto&, auto& hardware) { hardware.single_port = true; }));
  check_order(small_accelerator(kOrder, [](auto& settings, auto&) {
    settings.layout = core::Layout::kShared;
    settings.weights = 4;
  }));
}

BOOST_AUTO_TEST_CASE(nor_does_one_when_learning_overlaps) {
  const Proof proof = small_accelerator(
      "-set BUSES 0", [](auto&, auto& hardware) { hardware.overlap_training = true; });
  // The search for an invariant takes too long for a test, so this one is bounded.
  constexpr int kCycles = 34;
  proof.check_holds_for(kCycles);
  proof.check_fails_with("datapath/cmac_hazard_unit.sv", "written > beat_i", "written >= beat_i",
                         kCycles);
}
