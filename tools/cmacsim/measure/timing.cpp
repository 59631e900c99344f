#include "cmacsim/measure/timing.hpp"

#include "cmacsim/data/sample_order.hpp"
#include "cmacsim/network/fixed_scaling.hpp"
#include "cmacsim/network/free_run.hpp"

namespace cmacsim {

testbench::SimulationOptions simulation_options(const Scenario& scenario,
                                                const RunOptions& options) {
  testbench::SimulationOptions simulation;
  simulation.backend = options.backend;
  simulation.rtl_dir = options.rtl_dir;
  if (options.trace) {
    (options.backend == Backend::kTlm ? simulation.model_waveform : simulation.waveform) =
        absolute(options.folder->staged(options.waveform_file()));
  }
  simulation.values_only = options.values_only;
  simulation.clock_mhz = scenario.platform.clock_mhz;
  simulation.bus_wait_states = scenario.platform.bus_wait_states;
  simulation.stream_stall_percent = scenario.platform.stream_stall_percent;
  simulation.on_rtl_build = [progress = options.progress] {
    show(progress, "Compiling the RTL", 0);
  };
  return simulation;
}

testbench::Job job_for(const Scenario& scenario, const Dataset& data, const Network& network,
                       const core::Design& design) {
  testbench::Job job;
  job.design = design;
  job.train = {static_cast<uint32_t>(data.train.size()), network.input_codes(data.train),
               network.target_codes(data.train)};
  job.test = {static_cast<uint32_t>(data.test.size()), network.input_codes(data.test), {}};
  job.epochs = scenario.training.epochs;
  job.shuffled = scenario.training.order == Order::kShuffled;
  job.seed = scenario.training.seed;
  job.transfer = scenario.platform.transfer;
  job.initial_weights = network.weights;
  job.scaling = fixed_scaling(network, scenario.control.active());
  job.order = sample_order(data.train, job.train.codes, scenario.training.order);
  if (data.series) job.free_run = FixedFreeRun(network, data).plan();
  if (network.is_composite()) job.composite = network.combination;
  return job;
}

void add_simulation(Results& results, const testbench::SimulationResult& simulation,
                    const RunOptions& options) {
  Json& json = results.figures;
  if (const auto& comparison = simulation.comparison) {
    json["cosim"] = {{"operations", comparison->operations},
                     {"value_mismatches", comparison->value_mismatches},
                     {"cycle_mismatches", comparison->cycle_mismatches},
                     {"values_only", options.values_only},
                     {"first_mismatch", comparison->first_mismatch}};
    if (!comparison->first_mismatch.empty())
      results.fail("First mismatch: " + comparison->first_mismatch);
    for (const testbench::CyclePair& pair : comparison->end_cycles) {
      results.series["cycles"]["operation"].push_back(pair.operation);
      results.series["cycles"]["model"].push_back(pair.model);
      results.series["cycles"]["rtl"].push_back(pair.rtl);
    }
  }
  if (!simulation.failure.empty()) results.fail(simulation.failure);
  if (!simulation.passed() && results.passed()) results.fail("The model and the RTL differ.");
  json["cycles"] = simulation.cycles;
  if (simulation.tlm_seconds) json["host"]["seconds"]["tlm"] = *simulation.tlm_seconds;
  if (simulation.rtl_seconds) json["host"]["seconds"]["rtl"] = *simulation.rtl_seconds;
}

void declare_simulation(FigureNames& names, Backend backend) {
  declare(names, {"cycles"});
  if (backend != Backend::kRtl) declare(names, {"host.seconds.tlm"});
  if (backend != Backend::kTlm) declare(names, {"host.seconds.rtl"});
  if (backend == Backend::kBoth)
    declare(names, {"cosim.{operations,value_mismatches,cycle_mismatches}"});
}

void add_latency(Results& results, const testbench::Histogram& recall,
                 const testbench::Histogram& end_to_end, const PlatformSection& platform) {
  results.series["latency_histogram"] = {{"recall", recall}, {"end_to_end", end_to_end}};
  if (recall.empty() || end_to_end.empty()) return;
  Json& json = results.figures["latency"] = {{"recall", latency_json(recall)},
                                             {"end_to_end", latency_json(end_to_end)}};
  if (!std::isfinite(platform.deadline_us)) return;
  uint64_t misses = 0;
  for (const auto& [cycles, count] : end_to_end)
    misses += cycles > platform.deadline_us * platform.clock_mhz ? count : 0;
  json["deadline_misses"] = misses;
}

void declare_latency(FigureNames& names, const Request& request) {
  declare(names, {"latency.{recall,end_to_end}" + kPercentiles});
  if (std::isfinite(request.platform.deadline_us)) declare(names, {"latency.deadline_misses"});
}

Json latency_json(const testbench::Histogram& histogram) {
  uint64_t total = 0;
  for (const auto& [cycles, count] : histogram) total += count;
  const auto percentile = [&](uint64_t percent) {
    uint64_t seen = 0;
    for (const auto& [cycles, count] : histogram) {
      seen += count;
      if (seen * 100 >= total * percent) return cycles;
    }
    return uint64_t{0};
  };
  return {{"min", percentile(0)},
          {"p50", percentile(50)},
          {"p99", percentile(99)},
          {"max", percentile(100)}};
}

}  // namespace cmacsim
