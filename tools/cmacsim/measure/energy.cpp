#include "cmacsim/measure/energy.hpp"

#include <fstream>

#include "cmacsim/cells/gate_pins.hpp"
#include "cmacsim/cells/switching.hpp"
#include "cmacsim/target/memories.hpp"
#include "cmacsim/target/top_module.hpp"
#include "support/tool_runner.hpp"

namespace cmacsim {
namespace {

// For each of `operations`, in members whose names end with `unit`.
void add_energy(Json& energy, const std::string& unit, double operations,
                const cells::Netlist& netlist, const Target& target,
                const cells::Activity& activity, double clock_mhz) {
  const auto add = [&](Json& part, double pj) {
    part[unit] = part.is_null() ? 0.0 : part.value(unit, 0.0);
    part[unit] = part[unit].get<double>() + pj / 1000 / operations;
  };
  const cells::CellEnergy logic = cells::cell_energy(netlist, *target.library, activity, clock_mhz);
  for (const auto& [block, pj] : logic.by_block_pj) {
    add(energy, pj);
    add(energy["by_block"][block], pj);
  }
  add(energy["clock"], logic.clock_pj);
  for (size_t index = 0; index < netlist.cells.size(); ++index) {
    const cells::Cell& cell = netlist.cells[index];
    if (cell.rows == 0) continue;
    const bool is_weights = std::string_view(cell.block) == cells::block::kWeights;
    const double pj =
        activity.accessed_bits[index] * macro_for(cell.rows, 1, false, is_weights, target).bit_pj;
    add(energy, pj);
    add(energy["by_memory"][cell.block], pj);
  }
}

}  // namespace

Json measure_energy(const Scenario& scenario, const testbench::Job& job, const Target& target,
                    const Synthesis& synthesis) {
  const cells::Netlist netlist = cells::read_netlist(synthesis.netlist, kTop, kClockPort);
  cells::GateSimulator gates(netlist, *target.library);
  const ScratchFolder scratch;
  const std::filesystem::path answer = scratch.path() / "energy.json";
  Json energy = {{"recall_nj", 0.0}, {"train_nj", 0.0}};

  testbench::SimulationOptions options = simulation_options(scenario, {Backend::kTlm});
  const SampleRun on_model = run_sample(scenario, job, options);
  options.backend = Backend::kRtl;
  options.make_pins = [&] { return cells::gate_pins(gates, netlist); };
  options.on_milestone = [&](cmac::Milestone milestone) {
    const bool has_recalled = milestone == cmac::Milestone::kRecallsDone;
    if (has_recalled || milestone == cmac::Milestone::kEpochDone) {
      add_energy(energy, has_recalled ? "recall_nj" : "train_nj",
                 job.train.rows + has_recalled * job.test.rows, netlist, target, gates.activity(),
                 scenario.platform.clock_mhz);
      std::ofstream(answer) << energy;
    }
    gates.restart_count();
  };
  const SampleRun on_gates = run_sample(scenario, job, options);
  if (on_gates.train_outputs != on_model.train_outputs || on_gates.weights != on_model.weights)
    throw ToolError("the netlist does not give the model's results, so its energy means nothing");
  energy = Json::parse(std::ifstream(answer));
  energy.update({{"cycles_per_recall", on_gates.cycles_per_recall},
                 {"cycles_per_train", on_gates.cycles_per_train}});
  return energy;
}

}  // namespace cmacsim
