// The builds that the estimator is fitted to and checked on, and what was measured of them.
#pragma once

#include "cmacsim/network/network.hpp"
#include "cmacsim/target/estimator.hpp"
#include "cmacsim/target/synthesis.hpp"

namespace cmacsim {

struct CalibrationRun {
  Json entry;  // as in runs.json
  Scenario scenario;
  Target target;
  Network network;
  core::Design design;

  std::string name() const { return entry.at("name"); }
  bool is_held_out() const { return entry.at("held_out"); }  // it then only checks the fit
  std::optional<double> measured(const char* figure) const;
  // Of a run with energies.
  Events recall() const { return {*measured("cycles_per_recall"), 1, 0}; }
  Events step() const { return {*measured("cycles_per_train"), 1, 1}; }
};

// Throws InputError, and SettingError for a build that cannot be made.
CalibrationRun calibration_run(const Json& entry, const std::string& file);

// Throws InputError.
std::vector<CalibrationRun> read_runs(const std::filesystem::path& file);
std::string runs_text(const std::vector<CalibrationRun>& runs);

// Throws ToolError.
void measure(CalibrationRun& run, SynthesisOptions options = {});

}  // namespace cmacsim
