#include "cmacsim/commands/publish.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/expectations.hpp"
#include "cmacsim/profile_files.hpp"
#include "cmacsim/report.hpp"
#include "cmacsim/scenario_file.hpp"
#include "cmacsim/summary.hpp"

namespace cmacsim {

ExitStatus publish(const FinishedRun& run, Json& json, OutputFolder& folder,
                   const std::vector<std::string>& files, ProgressBar& bar) {
  const auto& [options, scenario, data, results, subject] = run;
  judge(scenario, json);
  folder.open("results.json") << json_text(json, 2) << '\n';
  folder.open("resolved.toml") << scenario_toml(scenario);
  write_perfetto_trace(folder, results, scenario.platform.clock_mhz);
  if (!options.no_report) {
    Json report = report_series(data, results);
    report["title"] = subject.filename().string();
    report["results"] = json;
    Json& notes = report["results"]["notes"];
    notes.insert(notes.begin(), json["failures"].begin(), json["failures"].end());
    write_report(folder, report);
  }
  folder.commit(files);
  bar.erase();
  const std::filesystem::path first_to_read = options.no_report ? "results.json" : "report.html";
  fmt::print("{}See {}\n", run_summary(json), (options.out / first_to_read).string());
  return json["verdict"] == "pass" ? kExitPass : kExitFail;
}

}  // namespace cmacsim
