// Libraries of standard cells, the gate-level simulation, and the energy that comes of it.
#include <boost/algorithm/string/replace.hpp>

#include "cmacsim/cells/switching.hpp"
#include "cmacsim/scenario/devices.hpp"
#include "support/errors.hpp"
#include "tiny_build.hpp"

namespace cmacsim::tests {
namespace {

// In picoseconds, femtofarads and so femtojoules, at 2 V.
const std::string kLibrary = R"lib(/* made up */ library (small) {
  time_unit : "1ps"; capacitive_load_unit (1, ff); voltage_unit : "1V"; leakage_power_unit : "1uW";
  nom_voltage : 2;
  power_lut_template (by_load) { variable_1 : total_output_net_capacitance; index_1 ("0, 10"); }
  cell (BUF) { area : 2; pin (A) { direction : input; capacitance : 1; }
    pin (Y) { direction : output; function : "A"; } }
  cell (XOR) { area : 3; cell_leakage_power : 5;
    pin (A, B) { direction : input; capacitance : 3; }
    pin (Y) { direction : output; function : "A B' + !A & B";
      internal_power () { rise_power (by_load) { values ("10, \
        30"); } fall_power (by_load) { values ("0, 20"); } } } }
  cell (DFF) { area : 8; ff (IQ, IQN) { next_state : "D"; clocked_on : "CK"; }
    pin (CK) { direction : input; capacitance : 1;
      internal_power () { rise_power (scalar) { values ("7"); } fall_power (scalar) { values ("9"); } } }
    pin (D) { direction : input; capacitance : 5; }
    pin (Q) { direction : output; function : "IQ";
      timing () { cell_rise (scalar) { values ("120"); } rise_transition (scalar) { values ("40"); } } } }
})lib";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(standard_cells, TinyBuild)

BOOST_AUTO_TEST_CASE(a_toggling_flip_flop_takes_the_energy_worked_out_by_hand) {
  write("small.lib", kLibrary);
  const cells::Library library = cells::read_library(path("small.lib"));
  BOOST_CHECK_CLOSE(library.flip_flop.delay_ns, 0.12, 1e-6);
  BOOST_TEST(library.buffer == "BUF");
  constexpr cells::Net kClock = 2, kEnable = 3, kNext = 4, kState = 5;
  cells::Netlist netlist{{}, {}, 6, kClock};
  netlist.cells.push_back({"gate",
                           "XOR",
                           {{"A", {kEnable}}, {"B", {kState}}},
                           {{"Y", {kNext}}},
                           0,
                           false,
                           "",
                           "logic"});
  netlist.cells.push_back(
      {"bit", "DFF", {{"CK", {kClock}}, {"D", {kNext}}}, {{"Q", {kState}}}, 0, true, "", "state"});
  cells::GateSimulator gates(netlist, library);
  gates.set(kEnable, true);
  for (int cycle = 0; cycle < 11; ++cycle) {
    if (cycle == 1) gates.restart_count();
    gates.settle();
    BOOST_TEST(gates.get(kState) == (cycle % 2 == 1));
    gates.clock();
  }
  const cells::CellEnergy energy = cell_energy(netlist, library, gates.activity(), 1000);
  // In each of ten cycles of 1 ns. Charging a femtofarad takes 2 fJ.
  BOOST_CHECK_CLOSE(energy.clock_pj, 0.01 * (7 + 9 + 2 * 2), 1e-6);
  BOOST_CHECK_CLOSE(energy.by_block_pj.at("state"), energy.clock_pj + 0.01 * 2 * 5, 1e-6);
  BOOST_CHECK_CLOSE(energy.by_block_pj.at("logic"), 0.01 * (2 * 3 + (20 + 10) / 2.0 + 5), 1e-6);
}

BOOST_AUTO_TEST_CASE(a_library_that_cannot_be_used_is_refused_with_its_line) {
  const auto edited = [](const char* from, const char* to) {
    return boost::replace_first_copy(kLibrary, from, to);
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"x,y\n1,2\n", "bad.lib:1: it does not start with library"},
      {kLibrary.substr(0, kLibrary.size() - 3), "bad.lib:17: the file ends inside a group"},
      {edited("nom_voltage : 2", "nom_voltage 2"), "bad.lib:3: \"nom_voltage\" has neither"},
      {edited("ff (IQ", "latch (IQ"), "has no flip-flop"},
      {edited("\"0, 20\"", "\"0\""), "bad.lib:11: this table is short of values"}};
  for (const auto& [text, message] : cases) {
    write("bad.lib", text);
    check_outcome(on_model("run", {"target.liberty=bad.lib"}), 2, {message});
  }
  check_outcome(on_model("run", {"target.liberty=lost.lib"}), 2, {"lost.lib", "Check the path"});
  check_outcome(on_model("run", {"target.device=ice40-up6k"}), 2, {"ice40-up6k", "\"ice40-up5k\""});
  BOOST_TEST(!exists("cmacsim-out"));
  check_outcome(shell("mkdir bin; ln -s $(which cmacsim yosys) bin; PATH=bin cmacsim synth "
                      "tiny.toml --set target.device=osu018"),
                2, {"apt install opensta"});
}

BOOST_AUTO_TEST_CASE(the_users_own_library_gives_area_clock_and_energy) {
  copy_file(std::filesystem::path(kStandardCells.liberty), path("my cells.lib"));
  const Words own = {"target.liberty=my cells.lib"};
  check_outcome(on_model("run", own), 0,
                {"my cells:", "before layout", "which the design reaches", "nJ a recall"});
  const nlohmann::json energy = results()["energy"];
  double parts = energy["by_memory"]["weight_sram"]["recall_nj"];
  for (const nlohmann::json& block : energy["by_block"]) parts += block["recall_nj"].get<double>();
  BOOST_CHECK_CLOSE(parts, figure("/energy/recall_nj"), 1e-6);
  BOOST_TEST(energy["train_nj"] > energy["recall_nj"]);
  BOOST_TEST(energy["cycles_per_recall"] == figure("/throughput/cycles_per_recall"));
  BOOST_TEST(figure("/synthesis/macros_um2") == figure("/estimate/macros_um2"));
  BOOST_TEST(read("cmacsim-out/report.html").find("Energy of a recall") != std::string::npos);

  // A recall reads four weights of nine bits, and a step writes them too.
  const Words modelled =
      own + Words{"target.memory_bit_pj=1000", "target.memory_bit_um2=10", "platform.cpu=rv32"};
  check_outcome(on_model("run", modelled, {"--no-report"}), 0);
  BOOST_CHECK_CLOSE(figure("/energy/by_memory/weight_sram/recall_nj"), 36, 1);
  BOOST_CHECK_CLOSE(figure("/energy/by_memory/weight_sram/train_nj"), 72, 1);
  BOOST_TEST(figure("/synthesis/macros_um2") == 10 * (128 + 64) * 9 * 1.8);
  BOOST_TEST(figure("/energy/clock/recall_nj") > energy["clock"]["recall_nj"].get<double>());

  check_outcome(on_model("export", own, {"--out", "out"}), 0);
  BOOST_TEST(read("out/datasheet.md").find("\nmake device LIBERTY=your.lib ") != std::string::npos);
  copy_file(path("my cells.lib"), path("out/your.lib"));
  check_outcome(shell("cd out; make device LIBERTY=your.lib"), 0, {"slack (MET)"});
  check_outcome(shell("cd out; sed -i 's/-period [0-9.]*/-period 0.5/' cmac_top.sdc; sta -exit "
                      "device/timing.tcl"),
                0, {"VIOLATED"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
