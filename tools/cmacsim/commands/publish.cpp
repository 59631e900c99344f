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
  folder.open("results.json") << json_text(json, 2) << '\n';
  folder.open("resolved.toml") << scenario_toml(repeatable);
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
