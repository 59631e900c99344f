#include "cmacsim/cli/publish.hpp"

#include <fmt/format.h>

#include "cmacsim/experiment/study.hpp"
#include "cmacsim/output/expectations.hpp"
#include "cmacsim/output/report.hpp"
#include "cmacsim/output/result_files.hpp"
#include "cmacsim/output/summary.hpp"
#include "cmacsim/scenario/scenario_file.hpp"

namespace cmacsim {
namespace {

constexpr const char* kResolved = "resolved.toml";

// What a repeat of the run needs.
void stage_scenario(OutputFolder& folder, const Plan& plan, bool keeps_resolved, Results& results) {
  Scenario repeatable = plan.scenario;
  std::filesystem::path& start = repeatable.training.resume;
  start = keep_starting_weights(folder, start);
  if (start != plan.scenario.training.resume) {
    results.figures["scenario"] = scenario_json(repeatable);
    results.note(fmt::format("The starting weights are kept in {}.", start.string()));
  }
  if (keeps_resolved) {
    results.note("Your edited resolved.toml is kept. results.json has the scenario as it was run.");
  } else {
    folder.open(kResolved) << scenario_toml(results.figures["scenario"], plan.request);
  }
}

}  // namespace

ExitStatus run_and_publish(const CommonOptions& options, const Request& request,
                           const Experiment& experiment, ProgressBar& bar,
                           std::vector<std::filesystem::path> inputs) {
  RunOptions run = options.run_options(bar);
  const std::string title = (inputs.empty() ? request.file : inputs[0]).filename();
  const std::vector<std::filesystem::path> kept = {request.file, request.training.resume};
  inputs.insert(inputs.end(), {request.data.train, request.data.test});
  refuse_to_replace(inputs, options.out, result_files());
  if (run.backend != Backend::kReference) check_accelerator(request);
  OutputFolder folder(options.out);
  run.folder = &folder;
  const bool keeps_resolved = folder.holds(kResolved, request.file) && folder.is_users(kResolved);
  std::vector<std::string> names = experiment.files(request, run);
  if (!keeps_resolved) names.emplace_back(kResolved);
  if (may_replace_weights(folder, request.training.resume)) names.emplace_back(kStartingWeights);
  if (run.trace) names.emplace_back(run.waveform_file());
  reserve_results(folder, names, run.with_report, kept);
  std::optional<Report> page;
  if (run.with_report) page.emplace(folder);

  bar.show("Reading", 0);
  const Problem problem = read_problem(request);
  const Study study(problem, experiment, run.backend);
  refuse_uncheckable_bounds(request, study.figures());
  const Plan plan = make_plan(problem, run.progress);
  Results results = study.run(plan, run);

  bar.show("Writing", 0);
  // Weights from a run that went wrong must not replace good ones.
  if (results.passed() && !results.network.weights.empty()) {
    write_weights_file(folder.open("weights.cmac"), plan.scenario, plan.data->columns,
                       results.network);
  }
  const Json& figures = results.figures;
  judge(request, results.figures);
  stage_scenario(folder, plan, keeps_resolved, results);
  folder.open("results.json") << json_text(figures, 2) << '\n';
  if (page) {
    Json& report = results.series;
    report.update({{"title", title}, {"results", figures}});
    Json& notes = report["results"]["notes"];
    notes.insert(notes.begin(), figures["failures"].begin(), figures["failures"].end());
    page->write(report);
  }
  commit_results(folder, kept);
  bar.erase();
  const std::filesystem::path first_to_read = run.with_report ? "report.html" : "results.json";
  fmt::print("{}See {}\n", run_summary(figures), (options.out / first_to_read).string());
  return results.passed() ? kExitPass : kExitFail;
}

}  // namespace cmacsim
