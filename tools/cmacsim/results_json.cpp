#include "cmacsim/results_json.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <nlohmann/json.hpp>

#include "cmacsim/composite/comparison.hpp"
#include "cmacsim/profile_json.hpp"
#include "cmacsim/scenario_keys.hpp"

namespace cmacsim {
namespace {

// In the order of cmac::Counter.
constexpr std::array kCounterNames = {"operations",   "busy_cycles",   "stall_read",
                                      "stall_update", "stall_result",  "stall_conflict",
                                      "saturations",  "clamped_inputs"};

Json accuracy_json(const Results& results, const Fit& fit, const Columns& columns) {
  Json overall;
  Json targets;
  const auto add = [&](const char* name, const Rmse& error) {
    overall[name] = error.overall;
    for (size_t i = 0; i < error.by_target.size(); ++i) {
      targets[columns.target_name(i)][name] = error.by_target[i];
    }
  };
  add("test_rmse", fit.test);
  add("train_rmse", fit.train);
  if (fit.online) add("online_rmse", *fit.online);
  if (results.reference) add("reference_test_rmse", results.reference->test);
  add("baseline_test_rmse", results.baseline);
  if (fit.free_run) add("free_run_rmse", *fit.free_run);
  if (results.free_run_baseline) add("baseline_free_run_rmse", *results.free_run_baseline);
  if (results.reference && results.reference->free_run)
    add("reference_free_run_rmse", *results.reference->free_run);
  if (results.block_test) {
    overall["block_test_rmse"] = results.block_test->rmse;
    overall["baseline_block_test_rmse"] = results.block_test->baseline_rmse;
  }
  overall["test_mean_square"] = fit.test.overall * fit.test.overall;
  overall["test_max_error"] = fit.test.largest;
  overall["targets"] = targets;
  return overall;
}

void add_design(Json& json, const core::Design& design) {
  json["memory"]["physical_words"] = design.physical_words();
  json["memory"]["kib"] = design.kib();
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    json["build"][boost::to_lower_copy(std::string(parameter.name))] =
        design.build.*parameter.member;
  }
}

uint64_t deadline_misses(const testbench::Histogram& histogram, double deadline_cycles) {
  uint64_t misses = 0;
  for (const auto& [cycles, count] : histogram) misses += cycles > deadline_cycles ? count : 0;
  return misses;
}

void add_timing(Json& json, const Scenario& scenario, const testbench::JobResult& job,
                bool values_only) {
  const testbench::SimulationResult& simulation = job.simulation;
  if (const auto& comparison = simulation.comparison) {
    json["cosim"] = {{"operations", comparison->operations},
                     {"value_mismatches", comparison->value_mismatches},
                     {"cycle_mismatches", comparison->cycle_mismatches},
                     {"values_only", values_only},
                     {"first_mismatch", comparison->first_mismatch}};
  }
  json["cycles"] = simulation.cycles;
  if (simulation.tlm_seconds) json["host"]["seconds"]["tlm"] = *simulation.tlm_seconds;
  if (simulation.rtl_seconds) json["host"]["seconds"]["rtl"] = *simulation.rtl_seconds;
  if (job.recall_latency.empty() || job.end_to_end_latency.empty()) return;
  json["latency"] = {{"recall", latency_json(job.recall_latency)},
                     {"end_to_end", latency_json(job.end_to_end_latency)}};
  if (const auto& deadline = scenario.platform.deadline_us) {
    json["latency"]["deadline_misses"] =
        deadline_misses(job.end_to_end_latency, *deadline * scenario.platform.clock_mhz);
  }
  if (job.cycles_per_recall == 0) return;  // the user's own firmware
  json["throughput"] = {{"cycles_per_recall", job.cycles_per_recall},
                        {"cycles_per_train", job.cycles_per_train}};
  for (size_t i = 0; scenario.accelerator.counters && i < kCounterNames.size(); ++i) {
    json["counters"][kCounterNames[i]] = job.counters.at(i);
  }
}

}  // namespace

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

Json results_json(const Scenario& resolved, const Dataset& data, const Results& results) {
  const std::string& backend = kBackendNames[static_cast<size_t>(results.backend)];
  const core::Descriptor& descriptor = results.network.descriptor;
  Json json = {{"format", kResultsFormat},
               {"verdict", results.failures.empty() ? "pass" : "fail"},
               {"backend", backend},
               {"failures", results.failures},
               {"notes", data.notes},
               {"expectations", Json::array()},
               {"rows", {{"train", data.train.size()}, {"test", data.test.size()}}}};
  if (!data.split.name.empty()) {
    json["split"] = {{"name", data.split.name}, {"reason", data.split.reason}};
  }
  for (const std::string& note : resolved.notes) json["notes"].push_back(note);
  for (const std::string& note : results.notes) json["notes"].push_back(note);
  if (results.fit) {
    json["accuracy"] = accuracy_json(results, *results.fit, data.columns);
    if (!is_timed(results.backend)) json["host"]["seconds"][backend] = results.fit->seconds;
  }
  json["effective"] = {{"rate", core::effective_rate(descriptor)},
                       {"smoothing", core::effective_smoothing(descriptor)}};
  json["counts"] = {{"clamped_inputs", results.clamped_inputs},
                    {"saturated_weights", results.saturated_weights}};
  if (results.timing) add_timing(json, resolved, *results.timing, results.values_only);
  if (results.rv32) add_rv32_results(json, *results.rv32, resolved.platform.clock_mhz);
  json["memory"] = {{"usable_words", descriptor.usable_words()},
                    {"physical_words", descriptor.usable_words()}};
  if (results.design) add_design(json, *results.design);
  if (results.batch_rate_limit) json["effective"]["batch_rate_limit"] = *results.batch_rate_limit;
  if (results.inspection) json["inspect"] = inspection_json(*results.inspection);
  if (results.inspection && results.design)
    json["inspect"]["nonzero"] = nonzero_json(results.network.weights);
  if (results.variants) json["variants"] = *results.variants;
  add_composite(json, resolved, results);
  json["scenario"] = scenario_json(resolved);
  return json;
}

}  // namespace cmacsim
