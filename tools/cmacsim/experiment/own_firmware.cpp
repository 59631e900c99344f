#include "cmacsim/experiment/own_firmware.hpp"

#include "cmacsim/data/motion.hpp"
#include "cmacsim/measure/firmware.hpp"
#include "cmacsim/measure/plant_run.hpp"
#include "testbench/cosim/rv32_job.hpp"

namespace cmacsim {
namespace {

std::vector<std::string> own_firmware_files(const Request& request, const RunOptions& options) {
  std::vector<std::string> names = rv32_files(options);
  names.insert(names.end(), {"uart.txt", "weights.cmac"});
  if (request.control.active()) names.emplace_back("control.csv");
  return names;
}

FigureNames own_firmware_figures(const Problem& problem, Backend backend) {
  FigureNames names = plan_figures(problem.request, backend);
  declare(names, {"rows.{train,test}"});
  declare_simulation(names, backend);
  declare_latency(names, problem.request);
  declare_processor(names);
  if (problem.request.control.active()) declare_plant_record(names);
  return names;
}

testbench::FirmwareResult run_beside_plant(Results& results, const Plan& plan,
                                           const RunOptions& options,
                                           const testbench::Rv32Options& rv32,
                                           const testbench::Firmware& firmware) {
  const platform::Plant plant = named_plant(plan.scenario.control.plant);
  const platform::PlantSettings settings = plant_settings(plan, plant);
  testbench::PlantRecord record = run_with_plant(
      results.design, simulation_options(plan.scenario, options), rv32, firmware, plant, settings);
  add_plant_record(results, plant, settings, record, options);
  if (record.samples.empty())
    results.note(
        "The firmware took no sample of the plant. Sampling begins with cmacsim_plant_start().");
  return std::move(record.firmware);
}

Results run_own_firmware(const Plan& plan, const RunOptions& options,
                         const testbench::Firmware& user,
                         const std::function<void(char)>& on_uart) {
  const Scenario& scenario = plan.scenario;
  Results results(plan, options);
  if (scenario.has_table()) add_rows(results, *plan.data);
  const testbench::Job job = job_for(scenario, *plan.data, plan.network, results.design);
  testbench::Rv32Options rv32 = rv32_options(scenario, options);
  std::ostream& uart = options.folder->open("uart.txt");
  char last = '\n';
  rv32.on_uart = [&](char character) {
    uart.put(last = character);
    on_uart(character);
  };
  testbench::Firmware firmware = testbench::firmware_with_job(user.elf, job, rv32);
  firmware.inputs = user.inputs;
  firmware.debugger = user.debugger;
  const testbench::FirmwareResult ran =
      scenario.control.active()
          ? run_beside_plant(results, plan, options, rv32, firmware)
          : run_firmware(results.design, simulation_options(scenario, options), rv32, firmware);
  if (last != '\n') on_uart('\n');
  add_processor(results, ran, scenario, options);
  // The firmware joins a composite's parts, so its recall ends there.
  add_latency(results, job.composite ? ran.profile.end_to_end : ran.profile.in_accelerator,
              ran.profile.end_to_end, scenario.platform);
  results.network.weights = ran.weights;
  if (ran.has_learned && ran.weights.empty() && results.passed())
    results.note(
        "The firmware learned, but not on the scenario's network, so no weights are saved.");
  if (!scenario.control.active() &&
      ran.simulation.failure.find("(address 0x50000") != std::string::npos)
    results.note(
        "That address is a plant's, and there is none. Give --scenario a file with a "
        "control.plant.");
  if (ran.stack_bytes == 0 && ran.instructions != 0)
    results.note(
        "The stack was not watched. Define __stack at its top and __heap_end at its bottom.");
  return results;
}

}  // namespace

Experiment firmware_experiment(const testbench::Firmware& user,
                               const std::function<void(char)>& on_uart) {
  return {own_firmware_files, own_firmware_figures,
          [&user, on_uart](const Plan& plan, const RunOptions& options) {
            return run_own_firmware(plan, options, user, on_uart);
          }};
}

}  // namespace cmacsim
