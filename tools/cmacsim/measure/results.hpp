// What an experiment is given, and what it gives back.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "cmacsim/tuning/plan.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {

constexpr int kResultsFormat = 1;

struct RunOptions {
  Backend backend = Backend::kBoth;
  std::filesystem::path rtl_dir{};
  bool values_only = false;
  bool with_synthesis = true;  // for a target that the scenario names
  bool with_report = false;    // also gather what the report draws
  // A trial leaves out the reference and the verdict on the fit: it is only run to be compared.
  bool is_trial = false;
  OutputFolder* folder = nullptr;  // for its tables, unless null
  bool log = false;                // these two need the folder
  bool trace = false;
  Progress progress{};

  const char* waveform_file() const { return backend == Backend::kTlm ? "trace.vcd" : "trace.fst"; }
};

struct Results {
  // With what the plan alone tells. Throws SettingError if no accelerator fits.
  Results(const Plan& plan, const RunOptions& options);

  void note(const std::string& text) { figures["notes"].push_back(text); }
  void fail(const std::string& reason) { fail_verdict(figures, reason); }
  // The verdict line then counts the key.
  void leave_unchecked(const std::string& key, const std::string& why) {
    figures["unchecked"].push_back(key);
    note(why);
  }
  bool passed() const { return figures["verdict"] == "pass"; }
  // By a pointer such as "/accuracy/test_rmse". NaN if it was not measured.
  double figure(const std::string& pointer) const {
    return figures.value(Json::json_pointer(pointer), double{NAN});
  }
  static void fail_verdict(Json& figures, const std::string& reason) {
    figures["verdict"] = "fail";
    figures["failures"].push_back(reason);
  }

  Json figures;                        // the content of results.json
  Json series = Json::object();        // what the report draws
  Network network;                     // with weights only if a fixed-point back end learned them
  core::Design design;                 // except on the reference
  std::vector<double> predictions;     // for charts: [test row][target]
  std::vector<double> online_outputs;  // and [training row][target]
};

// Dotted names in results.json.
using FigureNames = std::set<std::string>;

// Adds each name that a pattern such as "rows.{train,test}" stands for.
void declare(FigureNames& names, std::initializer_list<std::string> patterns);
// Each number in `json`, by its dotted name.
std::map<std::string, double> figures_in(const Json& json);

// One way to run a plan. It knows beforehand what it may write and measure.
struct Experiment {
  std::function<std::vector<std::string>(const Request&, const RunOptions&)> files;
  std::function<FigureNames(const Problem&, Backend)> figures;
  // Timed back ends fork, so the process must have one thread. Throws InputError, SettingError and
  // ToolError.
  std::function<Results(const Plan&, const RunOptions&)> run;
};

// Those that the constructor of Results gives.
FigureNames plan_figures(const Request& request, Backend backend);

}  // namespace cmacsim
