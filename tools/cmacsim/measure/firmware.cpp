#include "cmacsim/measure/firmware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cmacsim/measure/profile.hpp"
#include "testbench/cosim/rv32_job.hpp"
#include "testbench/harness/host_job.hpp"

namespace cmacsim {
namespace {

constexpr const char* kDivergenceFile = "divergence.fst";
// In the order of cmac::Counter.
constexpr std::array kCounterNames = {"operations",   "busy_cycles",   "stall_read",
                                      "stall_update", "stall_result",  "stall_conflict",
                                      "saturations",  "clamped_inputs"};

// The accelerator also counts these shares itself.
void check_stalls(Results& results, const testbench::Profile& profile,
                  const std::array<uint32_t, 8>& counters) {
  for (const auto& [phase, counter] :
       {std::pair{model::Phase::kStallRead, cmac::Counter::kStallRead},
        {model::Phase::kStallUpdate, cmac::Counter::kStallUpdate},
        {model::Phase::kStallResult, cmac::Counter::kStallResult},
        {model::Phase::kConflict, cmac::Counter::kStallConflict}}) {
    const size_t share = testbench::index_of(phase);
    const uint64_t profiled = profile.phases_of_commands[share];
    const uint32_t counted = counters.at(static_cast<size_t>(counter));
    results.figures["profile"]["shares"][testbench::kShareNames[share]].update(
        {{"of_all_commands", profiled}, {"counter", counted}});
    if (static_cast<uint32_t>(profiled) == counted) continue;  // the counter wraps
    results.fail(fmt::format("The profile has {} cycles of {}, but the counter has {}.", profiled,
                             testbench::kShareNames[share], counted));
  }
}

testbench::JobResult run_on_rv32(Results& results, const Scenario& scenario,
                                 const testbench::Job& job, const RunOptions& options,
                                 const testbench::JobHooks& hooks) {
  const testbench::SimulationOptions simulation = simulation_options(scenario, options);
  const testbench::Rv32Options rv32 = rv32_options(scenario, options);
  testbench::Rv32JobResult ran = testbench::run_rv32_job(job, simulation, rv32, hooks);
  add_processor(results, ran.firmware, scenario, options);
  if (!results.passed()) return std::move(ran.job);

  // A free run, for one, gives commands that are counted but not marked.
  const uint32_t commands =
      ran.counters_of_recalls[static_cast<size_t>(cmac::Counter::kOperations)];
  if (job.design.build.counters && commands != 0 && commands == ran.firmware.profile.commands) {
    check_stalls(results, ran.firmware.profile, ran.counters_of_recalls);
  }
  // The software baseline is a plain network.
  if (job.composite) return std::move(ran.job);
  testbench::Job trained = job;
  trained.initial_weights = ran.job.weights;
  if (job.test.rows == 0) trained.test = {job.train.rows, job.train.codes, {}};
  const testbench::SpeedUp speed_up =
      testbench::measure_speed_up(std::move(trained), simulation, rv32);
  if (speed_up.failure.empty()) {
    results.figures["speed_up"] = speed_up_json(speed_up);
  } else {
    results.fail("Measuring the speed-up: " + speed_up.failure);
  }
  return std::move(ran.job);
}

}  // namespace

testbench::Rv32Options rv32_options(const Scenario& scenario, const RunOptions& options) {
  testbench::Rv32Options rv32;
  rv32.cpu = scenario.platform.rv32;
  if (options.folder != nullptr)
    rv32.divergence_waveform = absolute(options.folder->staged(kDivergenceFile));
  rv32.profiles_functions = options.folder != nullptr;
  if (options.log) rv32.on_recall = log_recalls(*options.folder);
  return rv32;
}

std::vector<std::string> rv32_files(const RunOptions& options) {
  std::vector<std::string> names = {"perfetto.json", kDivergenceFile};
  if (options.log) names.emplace_back("recalls.csv");
  return names;
}

void add_firmware_run(Results& results, const testbench::FirmwareResult& firmware,
                      const RunOptions& options) {
  add_simulation(results, firmware.simulation, options);
  if (!firmware.divergence.empty()) {
    results.fail(firmware.divergence);
    if (options.folder != nullptr)
      results.note(fmt::format("{} shows the RTL around the first mismatch.", kDivergenceFile));
  }
  if (const uint64_t count = firmware.profile.unbalanced; count != 0) {
    results.fail(
        fmt::format("The shares of {} steps do not sum to their latency, so the trace port is at "
                    "odds with the bus.",
                    count));
  }
  if (const uint64_t count = firmware.profile.skipped; count != 0) {
    results.note(
        fmt::format("Markers not profiled: {}. Each pair must hold a command and the reading of "
                    "its result, within the limits in docs/profiling.md.",
                    count));
  }
}

testbench::JobResult run_application(Results& results, const Scenario& scenario,
                                     const testbench::Job& job, const RunOptions& options,
                                     const testbench::JobHooks& hooks) {
  const bool on_host = scenario.platform.cpu == Cpu::kHost;
  testbench::JobResult ran =
      on_host ? testbench::run_job(job, simulation_options(scenario, options), hooks)
              : run_on_rv32(results, scenario, job, options, hooks);
  if (on_host) add_simulation(results, ran.simulation, options);
  add_latency(results, ran.recall_latency, ran.end_to_end_latency, scenario.platform);
  if (!results.figures.contains("latency")) return ran;
  results.figures["throughput"] = {{"cycles_per_recall", ran.cycles_per_recall},
                                   {"cycles_per_train", ran.cycles_per_train}};
  for (size_t i = 0; scenario.accelerator.counters && i < kCounterNames.size(); ++i) {
    results.figures["counters"][kCounterNames[i]] = ran.counters.at(i);
  }
  return ran;
}

void declare_application(FigureNames& names, const Request& request, Backend backend) {
  declare_simulation(names, backend);
  declare_latency(names, request);
  declare(names, {"throughput.cycles_per_{recall,train}",
                  fmt::format("counters.{{{}}}", fmt::join(kCounterNames, ","))});
  if (request.platform.cpu == Cpu::kHost) return;
  declare_processor(names);
  declare(names, {"speed_up.{rows,poll,interrupt,stream}",
                  fmt::format("speed_up.{{cycles,instructions}}.{{{}}}",
                              fmt::join(testbench::kRecallMethodNames, ","))});
}

void add_rows(Results& results, const Dataset& data) {
  results.figures["rows"] = {{"train", data.train.size()}, {"test", data.test.size()}};
  results.figures["split"] = {{"name", data.split.name}, {"reason", data.split.reason}};
}

void add_processor(Results& results, const testbench::FirmwareResult& firmware,
                   const Scenario& scenario, const RunOptions& options) {
  add_firmware_run(results, firmware, options);
  Json& json = results.figures["firmware"] = {{"instructions", firmware.instructions}};
  if (firmware.exit_status) json["exit_status"] = *firmware.exit_status;
  if (firmware.stack_bytes != 0)
    json.update(
        {{"stack_bytes", firmware.stack_bytes}, {"stack_peak_bytes", firmware.stack_peak_bytes}});
  // A back end that died has sent only part of its profile.
  if (firmware.instructions == 0) return;
  add_profile(results, firmware.profile, scenario.platform.clock_mhz, options.folder);
}

void declare_processor(FigureNames& names) {
  declare(names, {"firmware.{instructions,exit_status,stack_bytes,stack_peak_bytes}"});
  declare_profile(names);
}

}  // namespace cmacsim
