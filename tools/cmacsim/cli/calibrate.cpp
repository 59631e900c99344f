#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "cmacsim/cli/common_options.hpp"
#include "cmacsim/target/calibration.hpp"
#include "support/output_folder.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

struct CalibrateOptions : CommonOptions {
  std::string runs;
  bool again = false;
};

// Relative errors of one figure.
class ErrorTally {
 public:
  // Returns the table's columns for this run.
  template <class Value>
  std::string add(const std::optional<Value>& measured, double estimated) {
    if (!measured) return fmt::format("{:25}", "");
    const double error = estimated == *measured ? 0 : 100 * (estimated / *measured - 1);
    ++count_;
    sum_ += std::abs(error);
    worst_ = std::max(worst_, std::abs(error));
    return fmt::format("{:9.0f}{:8.0f}{:+7.1f}%", 1.0 * *measured, estimated, error);
  }

  std::string summary(const char* figure) const {
    if (count_ == 0) return "";
    return fmt::format("  {}: mean error {:.1f}%, worst {:.1f}%, over {} builds\n", figure,
                       sum_ / count_, worst_, count_);
  }

 private:
  int count_ = 0;
  double sum_ = 0;
  double worst_ = 0;
};

void print_errors(const std::vector<CalibrationRun>& runs, const Coefficients& coefficients,
                  bool held_out) {
  fmt::print("{0:24}{1:>9}{4}{2:>9}{4}{3:>9}{4}\n", held_out ? "Held out" : "Fitted", "cells",
             "blocks", "MHz", "    est.   error");
  ErrorTally cells;
  ErrorTally blocks;
  ErrorTally clock;
  for (const CalibrationRun& run : runs) {
    if (run.held_out != held_out || !run.measured) continue;
    const Estimate guess = estimate(run.design, coefficients);
    fmt::print("{:24}{}{}{}\n", printable(run.name),
               cells.add(run.measured->logic_cells, guess.logic_cells),
               blocks.add(run.measured->ram_blocks, guess.ram_blocks),
               clock.add(run.measured->fmax_mhz, guess.fmax_mhz));
  }
  fmt::print("{}{}{}", cells.summary("logic cells"), blocks.summary("RAM blocks"),
             clock.summary("clock rate"));
}

ExitStatus calibrate(const CalibrateOptions& options) {
  const std::filesystem::path list =
      options.runs.empty() ? calibration_dir() / "runs.json" : std::filesystem::path(options.runs);
  std::vector<CalibrationRun> runs = read_runs(list);
  OutputFolder folder(options.out);
  // Every entry of the list is written back, with the figures that it lacked.
  if (folder.holds("runs.json", list)) folder.allow_update("runs.json");
  folder.reserve({"runs.json", "coefficients.json"});
  for (CalibrationRun& run : runs) {
    if (run.measured && !options.again) continue;
    SynthesisOptions synthesis;
    synthesis.on_step = [&](const std::string& step) {
      fmt::print(stderr, "{}: {}\n", printable(run.name), step);
    };
    run.measured = measure(run, synthesis);
  }
  const Coefficients coefficients = fit_coefficients(runs);
  folder.open("runs.json") << runs_text(runs);
  folder.open("coefficients.json") << coefficients_text(coefficients);
  folder.commit();
  print_errors(runs, coefficients, false);
  print_errors(runs, coefficients, true);
  fmt::print("cmacsim uses the files in {}\n", calibration_dir().string());
  return kExitPass;
}

}  // namespace

Command calibrate_command() {
  const auto options = std::make_shared<CalibrateOptions>();
  std::vector<Option> list = options->options({"--out"});
  list.push_back({"--runs", "FILE", "Your own list of builds and figures", &options->runs});
  list.push_back(
      {"--again", "", "Synthesise every build, not only those without figures", &options->again});
  return {"calibrate", "Fit the area and clock estimator to synthesis runs",
          "  cmacsim calibrate\n"
          "  cmacsim calibrate --again --out rtl/synthesis",
          list, [options] { return calibrate(*options); }};
}

}  // namespace cmacsim
