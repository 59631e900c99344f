#include "cmacsim/calibrate/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <fstream>
#include <random>

#include "cmacsim/measure/energy.hpp"
#include "cmacsim/network/composer.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {
namespace {

// No data is needed: where thresholds lie and how outputs are scaled does not change the logic.
Network network_without_data(Scenario& scenario, size_t inputs, size_t outputs) {
  NetworkSection& network = scenario.network;
  network.levels.resize(inputs, network.levels.at(0));
  network.wrap.resize(inputs);
  network.range.resize(inputs);
  Thresholds thresholds(inputs);
  for (size_t i = 0; i < inputs && network.quantiser == Quantiser::kQuantiles; ++i) {
    for (uint64_t level = 1; level < network.levels[i]; ++level)
      thresholds[i].push_back(level * core::kMaxLevels / network.levels[i]);
  }
  return compose(scenario, thresholds, std::vector<core::OutputScale>(outputs));
}

// A smooth function at random points, with the weights that it leaves.
testbench::Job made_up_job(const CalibrationRun& run) {
  const cmac::Build& build = run.design.build;
  const double largest = std::ldexp(build.overlays, build.weight_bits - 5);
  std::mt19937 random;
  testbench::Job job;
  job.design = run.design;
  job.transfer = run.scenario.platform.transfer;
  job.train.rows = kRowsOnGates;
  for (size_t row = 0; row < kRowsOnGates; ++row) {
    double angle = 0;
    for (size_t i = 0; i < job.inputs(); ++i) {
      const uint32_t step = random() % run.network.steps(i);
      job.train.codes.push_back(core::kFirstCode + step);
      angle += 3.0 * step / run.network.steps(i);
    }
    for (size_t i = 0; i < job.outputs(); ++i)
      job.train.targets.push_back(largest * std::sin(angle + i));
  }
  job.initial_weights =
      run_sample(run.scenario, job, simulation_options(run.scenario, {Backend::kTlm})).weights;
  return job;
}

}  // namespace

std::optional<double> CalibrationRun::measured(const char* figure) const {
  const Json value = entry.value(Json::json_pointer("/measured") / figure, Json());
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

CalibrationRun calibration_run(const Json& entry, const std::string& file) {
  CalibrationRun run{entry, {}, {}, {}, {}};
  const std::string place = file + ": " + run.name();
  run.is_held_out();
  if (entry.at("flow") != "map" && entry.at("flow") != "place")
    throw InputError(place, "there is no such flow", "Use map or place");
  const Json& build = entry.at("build");
  Overrides keys;
  for (const auto& [key, value] : build.items()) {
    if (key != "inputs" && key != "outputs") keys.push_back({key, value, place});
  }
  run.scenario = with_overrides({}, keys);
  run.scenario.accelerator.stream |= run.scenario.platform.transfer == cmac::Transfer::kStream;
  run.target = target_of(run.scenario.target);
  run.network = network_without_data(run.scenario, build.at("inputs"), build.value("outputs", 1));
  run.design = run.network.design(run.scenario.accelerator);
  return run;
}

std::vector<CalibrationRun> read_runs(const std::filesystem::path& file) try {
  std::ifstream text(file);
  if (!text) throw InputError(file.string(), "it cannot be read", "Check the path");
  std::vector<CalibrationRun> runs;
  for (const Json& entry : Json::parse(text)) runs.push_back(calibration_run(entry, file.string()));
  if (runs.empty()) throw InputError(file.string(), "it lists no run", "Add some");
  return runs;
} catch (const Json::exception& error) {
  throw InputError(file.string(), error.what(), "docs/synthesis.md gives the format");
} catch (const std::logic_error& error) {
  throw InputError(file.string(), error.what(), "Correct the build");
}

std::string runs_text(const std::vector<CalibrationRun>& runs) {
  std::vector<std::string> lines(runs.size());
  std::transform(runs.begin(), runs.end(), lines.begin(),
                 [](const CalibrationRun& run) { return run.entry.dump(); });
  return fmt::format("[\n{}\n]\n", fmt::join(lines, ",\n"));
}

void measure(CalibrationRun& run, SynthesisOptions options) {
  options.places = run.entry["flow"] == "place";
  const Synthesis synthesis = synthesise(run.design, run.target, options);
  Json all = footprint_json(synthesis, run.target);
  if (run.target.library) {
    all.erase("logic_cells");
    all["logic_um2"] = synthesis.logic_um2;
    run.scenario.platform.clock_mhz = synthesis.fmax_mhz.value();
    all.update(measure_energy(run.scenario, made_up_job(run), run.target, synthesis));
  }
  Json& measured = run.entry["measured"] = {{"area_by_block", all["area_by_block"]}};
  for (const char* figure :
       {"logic_cells", "logic_um2", "flip_flops", "ram_blocks", "dsp_blocks", "single_port_rams",
        "fmax_mhz", "recall_nj", "train_nj", "cycles_per_recall", "cycles_per_train"}) {
    const Json value = all.value(figure, Json());
    if (value.is_number())
      measured[figure] =
          value.is_number_float() ? Json(std::round(100 * value.get<double>()) / 100) : value;
  }
}

}  // namespace cmacsim
