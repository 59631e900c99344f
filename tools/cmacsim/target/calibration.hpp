// Fits the estimator to synthesis runs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cmacsim/target/estimator.hpp"

namespace cmacsim {

struct Measurement {
  std::optional<uint32_t> logic_cells;
  std::optional<uint32_t> ram_blocks;
  std::optional<double> fmax_mhz;
};

struct CalibrationRun {
  std::string name;
  bool held_out = false;  // only checks the fit
  std::string flow;       // "map" or "place"
  std::string build;      // JSON: "inputs", "outputs" and scenario keys
  core::Design design;
  std::optional<Measurement> measured;
};

// Throws InputError.
std::vector<CalibrationRun> read_runs(const std::filesystem::path& file);
std::string runs_text(const std::vector<CalibrationRun>& runs);

// Throws ToolError.
Measurement measure(const CalibrationRun& run, SynthesisOptions options = {});

// Least squares on relative errors, over the measured runs that are not held out.
Coefficients fit_coefficients(const std::vector<CalibrationRun>& runs);
std::string coefficients_text(const Coefficients& coefficients);

}  // namespace cmacsim
