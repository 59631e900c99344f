#include "cmacsim/commands/publish.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/expectations.hpp"
#include "cmacsim/profile_files.hpp"
#include "cmacsim/report.hpp"
#include "cmacsim/result_files.hpp"
#include "cmacsim/scenario_file.hpp"
#include "cmacsim/summary.hpp"

namespace cmacsim {
namespace {

constexpr const char* kResolved = "resolved.toml";

bool runs_edited_resolved(const OutputFolder& folder, const Scenario& scenario) {
  return folder.holds(kResolved, scenario.file) && folder.is_users(kResolved);
}

}  // namespace

void reserve_run_files(const OutputFolder& folder, const CommonOptions& options,
                       const Scenario& scenario, std::vector<std::string> names) {
  if (!runs_edited_resolved(folder, scenario)) names.emplace_back(kResolved);
  if (may_replace_weights(folder, scenario.training.resume)) names.emplace_back(kStartingWeights);
  if (options.trace) names.emplace_back("trace.fst");
  if (scenario.platform.cpu == Cpu::kRv32) {
    names.insert(names.end(), {"perfetto.json", "divergence.fst"});
    if (options.log) names.emplace_back("recalls.csv");
  }
  reserve_results(folder, names, !options.no_report, {scenario.file, scenario.training.resume});
}

ExitStatus publish(const FinishedRun& run, Json& json, OutputFolder& folder, ProgressBar& bar) {
  const auto& [options, scenario, data, results, subject] = run;
  judge(scenario, json);
  Scenario repeatable = scenario;
  std::filesystem::path& start = repeatable.training.resume;
  start = keep_starting_weights(folder, start);
  if (start != scenario.training.resume) {
    json["scenario"]["training"]["resume"] = absolute(start).string();
    json["notes"].push_back(fmt::format("The starting weights are kept in {}.", start.string()));
  }
  if (runs_edited_resolved(folder, scenario)) {
    json["notes"].push_back(
        "Your edited resolved.toml is kept. results.json has the scenario as it was run.");
  } else {
    folder.open(kResolved) << scenario_toml(repeatable);
  }
  folder.open("results.json") << json_text(json, 2) << '\n';
  write_perfetto_trace(folder, results, scenario.platform.clock_mhz);
  if (!options.no_report) {
    Json report = report_series(data, results);
    report["title"] = subject.filename().string();
    report["results"] = json;
    Json& notes = report["results"]["notes"];
    notes.insert(notes.begin(), json["failures"].begin(), json["failures"].end());
    write_report(folder, report);
  }
  commit_results(folder, {scenario.file, scenario.training.resume});
  bar.erase();
  const std::filesystem::path first_to_read = options.no_report ? "results.json" : "report.html";
  const std::string inspected = results.inspection ? inspection_text(*results.inspection) : "";
  fmt::print("{}See {}\n", run_summary(json, inspected), (options.out / first_to_read).string());
  return json["verdict"] == "pass" ? kExitPass : kExitFail;
}

}  // namespace cmacsim
