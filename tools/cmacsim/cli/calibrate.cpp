#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <numeric>

#include "cmacsim/calibrate/drawing.hpp"
#include "cmacsim/calibrate/fitting.hpp"
#include "cmacsim/cli/common_options.hpp"
#include "support/output_folder.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

struct CalibrateOptions : CommonOptions {
  std::string runs;
  bool again = false;
  std::vector<std::string> draws;
};

// The figure's name in runs.json, its label, and its estimate.
std::vector<std::tuple<const char*, const char*, double>> estimates(
    const CalibrationRun& run, const Coefficients& coefficients) {
  const Footprint guess = estimate(run.design, run.target, coefficients);
  const auto energy = [&](bool learns) {
    if (!run.measured("recall_nj")) return 0.0;
    return estimate_energy_nj(run.design, run.target, learns ? run.step() : run.recall(),
                              coefficients);
  };
  return {{"logic_cells", "logic cells", guess.used.logic_cells},
          {"logic_um2", "logic area", guess.logic_um2},
          {"ram_blocks", "RAM blocks", guess.used.ram_blocks},
          {"dsp_blocks", "DSP blocks", guess.used.dsp_blocks},
          {"single_port_rams", "single-port RAMs", guess.used.single_port_rams},
          {"fmax_mhz", "clock rate", guess.fmax_mhz.value_or(0)},
          {"recall_nj", "recall energy", energy(false)},
          {"train_nj", "training energy", energy(true)}};
}

void print_errors(const std::vector<CalibrationRun>& runs, const Coefficients& coefficients,
                  const Device& device, bool held_out) {
  std::map<std::string, std::vector<double>> errors;
  for (const CalibrationRun& run : runs) {
    if (run.target.device != &device || run.is_held_out() != held_out) continue;
    if (errors.empty()) fmt::print("{} on {}\n", held_out ? "Held out" : "Fitted", device.name);
    fmt::print("  {:24}", printable(run.name()));
    for (const auto& [figure, label, guess] : estimates(run, coefficients)) {
      const auto measured = run.measured(figure);
      if (!measured || (*measured == 0 && guess == 0)) continue;
      const double error = 100 * (guess / *measured - 1);
      errors[label].push_back(std::abs(error));
      fmt::print(" {} {:g} {:+.1f}%;", label, *measured, error);
    }
    fmt::print("\n");
  }
  for (const auto& [label, list] : errors) {
    fmt::print("  {}: mean error {:.1f}%, worst {:.1f}%, over {} builds\n", label,
               std::accumulate(list.begin(), list.end(), 0.0) / list.size(),
               *std::max_element(list.begin(), list.end()), list.size());
  }
}

ExitStatus calibrate(const CalibrateOptions& options) {
  const std::filesystem::path list =
      options.runs.empty() ? calibration_dir() / "runs.json" : std::filesystem::path(options.runs);
  std::vector<CalibrationRun> runs = read_runs(list);
  OutputFolder folder(options.out);
  // Every entry of the list is written back, with the figures that it lacked.
  if (folder.holds("runs.json", list)) folder.allow_update("runs.json");
  folder.reserve({"runs.json"});
  if (!options.draws.empty()) {
    for (const std::string& device : options.draws) runs.push_back(draw_run(device, runs));
    folder.open("runs.json") << runs_text(runs);
    folder.commit();
    fmt::print("To measure the new builds, give {} as --runs\n",
               folder.committed("runs.json").string());
    return kExitPass;
  }
  folder.reserve({"coefficients.json"});
  for (CalibrationRun& run : runs) {
    if (run.entry.contains("measured") && !options.again) continue;
    measure(run, {{}, [&](const std::string& step) {
                    fmt::print(stderr, "{}: {}\n", printable(run.name()), step);
                  }});
  }
  const Coefficients coefficients = fit_coefficients(runs);
  folder.open("runs.json") << runs_text(runs);
  folder.open("coefficients.json") << Json(coefficients).dump(2) << '\n';
  folder.commit();
  for (const bool held_out : {false, true}) {
    for (const Device& device : kDevices) print_errors(runs, coefficients, device, held_out);
  }
  fmt::print("cmacsim uses the files in {}\n", calibration_dir().string());
  return kExitPass;
}

}  // namespace

Command calibrate_command() {
  const auto options = std::make_shared<CalibrateOptions>();
  std::vector<Option> list = options->options({"--out"});
  list.insert(
      list.end(),
      {{"--runs", "FILE", "Your own list of builds and figures", &options->runs},
       {"--again", "", "Synthesise every build, not only those without figures", &options->again},
       {"--draw", "DEVICE", "Only add a random held-out build to the list; repeatable",
        &options->draws}});
  return {"calibrate", "Fit the estimator of area, clock and energy to synthesis runs",
          "  cmacsim calibrate\n"
          "  cmacsim calibrate --again --out rtl/synthesis",
          list, [options] { return calibrate(*options); }};
}

}  // namespace cmacsim
