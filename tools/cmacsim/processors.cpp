#include "cmacsim/processors.hpp"

#include <fmt/format.h>

#include "cmacsim/composite/resolve_variant.hpp"
#include "cmacsim/findings.hpp"
#include "cmacsim/profile_json.hpp"
#include "testbench/cosim/rv32_job.hpp"

namespace cmacsim {

testbench::Rv32Options rv32_options(const Scenario& scenario, const RunOptions& options) {
  testbench::Rv32Options rv32 = options.rv32;
  rv32.cpu = scenario.platform.rv32;
  return rv32;
}

void note_firmware(Results& results, const testbench::FirmwareResult& firmware,
                   const testbench::Rv32Options& options) {
  note_simulation(results, firmware.simulation);
  if (!firmware.divergence.empty()) {
    results.failures.push_back(firmware.divergence);
    if (!options.divergence_waveform.empty()) {
      results.notes.push_back(fmt::format("{} shows the RTL around the first mismatch.",
                                          options.divergence_waveform.filename().string()));
    }
  }
  const testbench::Profile& profile = firmware.profile;
  if (profile.unbalanced != 0) {
    results.failures.push_back(
        fmt::format("The shares of {} steps do not sum to their latency, so the trace port is "
                    "at odds with the bus.",
                    profile.unbalanced));
  }
  if (profile.skipped != 0) {
    results.notes.push_back(
        fmt::format("Markers not profiled: {}. Each pair must hold a command and the reading of "
                    "its result, within the limits in docs/profiling.md.",
                    profile.skipped));
  }
}

namespace {

void check_stalls(Results& results, const testbench::Profile& profile,
                  const std::array<uint32_t, 8>& counters) {
  for (const auto& [phase, counter] : kStallCounters) {
    const size_t share = testbench::index_of(phase);
    const uint32_t counted = counters.at(static_cast<size_t>(counter));
    // The counter wraps.
    if (static_cast<uint32_t>(profile.phases_of_commands[share]) == counted) continue;
    results.failures.push_back(
        fmt::format("The profile has {} cycles of {}, but the counter has {}.",
                    profile.phases_of_commands[share], testbench::kShareNames[share], counted));
  }
}

void note_unused_keys(Results& results, const Scenario& scenario) {
  for (const auto& [key, place] : scenario.places) {
    if (key.rfind("processor.", 0) == 0 || key.rfind("platform.background_", 0) == 0) {
      results.notes.push_back(key + " does nothing unless platform.cpu is \"rv32\".");
    }
  }
}

}  // namespace

testbench::JobResult run_on_processor(const Scenario& scenario, const testbench::Job& job,
                                      const RunOptions& options, const testbench::JobHooks& hooks,
                                      Results& results) {
  const testbench::SimulationOptions simulation = simulation_options(scenario, options);
  if (scenario.platform.cpu == Cpu::kHost) {
    testbench::JobResult ran = testbench::run_job(job, simulation, hooks);
    note_simulation(results, ran.simulation);
    note_unused_keys(results, scenario);
    return ran;
  }
  const testbench::Rv32Options rv32 = rv32_options(scenario, options);
  testbench::Rv32JobResult ran = testbench::run_rv32_job(job, simulation, rv32, hooks);
  note_firmware(results, ran.firmware, rv32);
  Rv32Results& found = results.rv32.emplace(Rv32Results{std::move(ran.firmware)});
  if (!results.failures.empty()) return std::move(ran.job);

  // A free run, for one, gives commands that are counted but not marked.
  const uint32_t commands =
      ran.counters_of_recalls[static_cast<size_t>(cmac::Counter::kOperations)];
  if (job.design.build.counters && commands == found.firmware.profile.commands) {
    found.counters_of_recalls = ran.counters_of_recalls;
    check_stalls(results, found.firmware.profile, ran.counters_of_recalls);
  }
  // The software baseline is a plain network.
  if (job.composite) return std::move(ran.job);
  testbench::Job trained = job;
  trained.initial_weights = ran.job.weights;
  testbench::SpeedUp speed_up = testbench::measure_speed_up(std::move(trained), simulation, rv32);
  if (speed_up.failure.empty()) {
    found.speed_up = std::move(speed_up);
  } else {
    results.failures.push_back("Measuring the speed-up: " + speed_up.failure);
  }
  return std::move(ran.job);
}

Results run_user_firmware(const Scenario& resolved, const Dataset& data, const RunOptions& options,
                          const UserFirmware& user) try {
  require_plain(resolved, "cosim");
  Results results;
  results.backend = options.backend;
  results.values_only = options.values_only;
  results.network = initial_network(resolved, RowStatistics(data.train));
  const core::Design& design =
      results.design.emplace(core::design_for({results.network.descriptor}, resolved.accelerator));
  const testbench::Job job = job_for(resolved, data, results.network, design);
  const testbench::Rv32Options rv32 = rv32_options(resolved, options);
  testbench::Firmware firmware = testbench::firmware_with_job(user.elf, job, rv32);
  firmware.inputs = user.inputs;
  firmware.debugger = user.debugger;

  testbench::FirmwareResult ran =
      testbench::run_firmware(design, simulation_options(resolved, options), rv32, firmware);
  note_firmware(results, ran, rv32);
  if (ran.stack_bytes == 0) {
    results.notes.emplace_back(
        "The stack was not watched. Define __stack at its top and __heap_end at its bottom.");
  }
  testbench::JobResult& timing = results.timing.emplace();
  timing.simulation = ran.simulation;
  timing.recall_latency = ran.profile.in_accelerator;
  timing.end_to_end_latency = ran.profile.end_to_end;
  results.rv32 = {std::move(ran)};
  return results;
} catch (const core::SettingError& error) {
  throw resolved.locate(error);
}

}  // namespace cmacsim
