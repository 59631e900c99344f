#include <fmt/format.h>

#include <iomanip>

#include "cmacsim/cli/common_options.hpp"
#include "cmacsim/experiment/fit.hpp"
#include "cmacsim/experiment/online.hpp"
#include "cmacsim/experiment/study.hpp"
#include "cmacsim/explore/bench.hpp"
#include "cmacsim/explore/outcome.hpp"
#include "cmacsim/explore/search.hpp"
#include "cmacsim/explore/target_limits.hpp"
#include "cmacsim/measure/findings.hpp"
#include "cmacsim/network/inspection.hpp"
#include "cmacsim/output/expectations.hpp"
#include "cmacsim/output/report.hpp"
#include "cmacsim/output/result_files.hpp"
#include "cmacsim/output/summary.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "cmacsim/target/estimator.hpp"
#include "cmacsim/target/synthesis.hpp"
#include "support/shell_word.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::explore {
namespace {

namespace fs = std::filesystem;

constexpr const char* kJournal = "sweep.journal";
constexpr const char* kRecommended = "recommended.toml";
constexpr uint64_t kMostJobs = 1000;

struct ExploreOptions {
  CommonOptions common;
  dispatch::Options dispatch;
  bool confirm_front = false;
};

Checks checks_for(const ExploreOptions& options, Backend backend) {
  if (!is_timed(backend)) {
    throw InputError("--backend", "explore needs cycle counts", "Use both or tlm");
  }
  const bool rtl = backend != Backend::kTlm;
  if (options.confirm_front && !rtl) {
    throw InputError("--confirm-front", "this needs the RTL", "Leave out --backend tlm");
  }
  if (options.dispatch.jobs > (options.dispatch.scheduler.empty() ? kMostJobs : 0)) {
    throw InputError("--jobs", "this is for processes on this machine",
                     fmt::format("Use at most {}, and no --scheduler", kMostJobs));
  }
  return {rtl, rtl && !options.common.no_synthesis, options.confirm_front};
}

// With no table, a sweep chooses only the hardware.
Experiment recommendation_experiment(const Request& request, const Json& measured) {
  return on_target(request.has_table() ? fit_experiment() : online_experiment(),
                   {"ice40", measured});
}

// Every table that a point may read. One that cannot be read is refused before any work is done.
std::vector<fs::path> checked_tables(const Request& given, Backend backend) {
  if (!given.training.resume.empty()) {
    throw given.locate({"training.resume",
                        "explore validates on rows that these weights may have learned; use the "
                        "resolved.toml of their run instead"});
  }
  if (given.control.active() && !read_problem(given).data->stands_in) {
    throw given.locate(
        {"control.plant",
         "explore ranks networks by their error on held-out rows, and a control loop has none; "
         "compare designs with [variants] in cmacsim run"});
  }
  std::vector<fs::path> tables;
  Grid sources;
  for (const auto& [key, values] : given.explore.values) {
    if (key == "data.train" || key == "data.test" || key == "data.generator")
      sources.add({key, values});
  }
  for (size_t index = 0; index < sources.size(); ++index) {
    Problem problem =
        read_problem(with_overrides(given, overrides_of(sources.at(index), given.file)));
    problem.request.platform.cpu = Cpu::kRv32;  // a sweep may choose it
    refuse_uncheckable_bounds(
        without(given, {"limits."}),
        Study(problem, recommendation_experiment(problem.request, {}), backend).figures());
    for (const fs::path& table : {problem.request.data.train, problem.request.data.test}) {
      if (table.empty()) continue;
      if (!is_regular_file(table))
        throw InputError(table.string(), "a sweep reads its table more than once",
                         "Save it to a file");
      tables.push_back(absolute(table));
    }
  }
  return tables;
}

// A journal grows in place, so it has no checksum. It opens with an empty line, and then keys.
void require_own_journal(const fs::path& file) {
  if (!exists(symlink_status(file))) return;
  if (!is_regular_file(file)) refuse_users_file(file);
  constexpr int kKeyDigits = 32;
  std::ifstream lines(file, std::ios::binary);
  std::string first;
  std::string key;
  std::getline(lines, first) >> std::setw(kKeyDigits) >> key;
  if (!first.empty() || key.find_first_not_of("0123456789abcdef") != std::string::npos) {
    refuse_users_file(file);
  }
}

Outcome run_sweep(const ExploreOptions& options, const Checks& checks, const Request& given,
                  const Space& space, std::vector<fs::path> inputs, ProgressBar& bar) {
  fitted_coefficients();  // read here, and not again in each process
  const fs::path rtl_dir = options.common.rtl_dir;
  const Json context = sweep_context(given, rtl_dir);
  if (!given.target.liberty.empty()) inputs.push_back(absolute(given.target.liberty));
  if (!rtl_dir.empty()) {
    for (const testbench::SourceFile& source : testbench::read_rtl(rtl_dir))
      inputs.push_back(absolute(rtl_dir / source.name));
  }
  const auto dispatcher = dispatch::make_dispatcher(
      {sweep_service(context), "explore", context, inputs}, options.dispatch);
  inputs.insert(inputs.end(), {"/proc/self/exe", calibration_dir() / "coefficients.json"});
  Journal journal(fs::path(options.common.out) / kJournal, context, inputs);
  SweepProgress progress(bar);
  progress.start(space.budget());
  Sweep sweep(*dispatcher, journal, progress,
              given.network.levels.empty() && given.explore.values.count("network.levels") == 0);
  search(sweep, space, given.explore.limits, given.explore.seed);
  Outcome outcome{std::move(sweep.points()), given.explore.limits, space.is_sampled(),
                  sweep.network_count()};
  if (sweep.resumed_answers() != 0) {
    outcome.notes.push_back(
        fmt::format("Resumed: {} results came from {}.", sweep.resumed_answers(), kJournal));
  }
  recommend(outcome, checks, *dispatcher, bar.callback());
  return outcome;
}

// The design was chosen on the validation rows, and the test rows may tell another story.
void judge_test_error(Outcome& outcome, const Results& results, size_t test_rows) {
  const std::optional<double> limit = limit_on_error(outcome.limits);
  if (!limit || !results.figures.contains("accuracy")) return;
  const Json& accuracy = results.figures["accuracy"];
  const bool has_classes = accuracy.contains("test_accuracy");
  const double error = has_classes
                           ? 1 - accuracy.value("test_accuracy", 0.0)
                           : accuracy.value("free_run_rmse", results.figure("/accuracy/test_rmse"));
  if (error <= *limit) return;
  // Of classes, only the wrong rows are evidence.
  const bool fails =
      clearly_over(error, *limit, has_classes ? std::ceil(test_rows * *limit) : test_rows);
  (fails ? outcome.failures : outcome.notes)
      .push_back(fmt::format("The test {}, {:.4g}, is over limits.{}, {:g}, by {}.",
                             has_classes ? "error rate" : "RMSE", error,
                             has_classes ? "error_rate" : "rmse", *limit,
                             fails ? "far: the validation rows were not like the test rows"
                                   : "no more than chance explains"));
}

bool limits_time(const Limits& limits) {
  return std::any_of(limits.begin(), limits.end(), [](const auto& limit) {
    return figure::kCyclesOfTime.count(limit.first) != 0;
  });
}

// Trains and tests the recommendation as `cmacsim run` would. Returns the report's input.
Json run_recommendation(Outcome& outcome, size_t index, const Request& given, const RunOptions& run,
                        OutputFolder& folder) {
  Point& point = outcome.points[index];
  const Request chosen = with_overrides(given, overrides_of(point.settings(), given.file));
  Request written = chosen;
  if (point.has(figure::kSynthesisFmax) && !chosen.has("platform.clock_mhz")) {
    // Whoever runs the recommendation needs no synthesis to know its clock.
    written =
        with_overrides(chosen, {{"platform.clock_mhz", whole_mhz(point[figure::kSynthesisFmax])}});
  } else if (limits_time(outcome.limits) && !chosen.has("platform.clock_mhz")) {
    // The limits are met at this clock, which a later synthesis must then reach.
    written = with_overrides(chosen, {{"platform.clock_mhz", point[figure::kClock]}});
  }
  const Plan plan = make_plan(read_problem(chosen));
  const Json measured =
      outcome.measured.count(index) != 0 ? outcome.measured[index] : Json::object();
  Results results =
      Study(plan, recommendation_experiment(chosen, measured), run.backend).run(plan, run);
  if (chosen.has_table())
    results.figures["memory"]["untrained_share"] =
        untrained_share(plan.scenario, *plan.data, plan.network);
  leave_estimates_unchecked(results, point, given);
  Json recommended = results.figures["scenario"];
  recommended["platform"]["clock_mhz"] = written.platform.clock_mhz;
  folder.open(kRecommended) << scenario_toml(recommended, written);
  for (const char* name : {figure::kTestError, figure::kTestAccuracy}) {
    if (const double value = results.figure(std::string("/accuracy/") + name); !std::isnan(value))
      point.figures[name] = value;
  }
  if (const double worst = results.figure("/latency/recall/max");
      worst > point[figure::kWorstCycles]) {
    results.note(fmt::format(
        "Over all rows the worst recall took {} cycles, and over those of the sweep {}.", worst,
        point[figure::kWorstCycles]));
  }
  judge(without(chosen, {"limits."}), results.figures);
  judge_test_error(outcome, results, plan.data->test.size());
  results.series["results"] = results.figures;
  return results.series;
}

ExitStatus explore_scenario(const ExploreOptions& options) {
  const CommonOptions& common = options.common;
  ProgressBar bar;
  const RunOptions run = common.run_options(bar);
  const Checks checks = checks_for(options, run.backend);
  std::vector<std::string> notes;
  const Request given = with_what_limits_need(without(load_request(common.file, common.settings),
                                                      {"variants.", "charts.", "expect.variants."}),
                                              notes);
  if (const Target target = target_of(given.target);
      target.is_named && checks.synthesis && options.dispatch.scheduler.empty())
    require_tools(target);
  const Space space(given);
  refuse_to_replace({given.file}, common.out, {kRecommended, kBaseScenario});
  OutputFolder folder(common.out);
  reserve_results(folder, {kRecommended, kBaseScenario, "points.csv"}, !common.no_report,
                  {given.file});
  require_own_journal(folder.committed(kJournal));
  bar.show("Reading", 0);
  const std::vector<fs::path> tables = checked_tables(given, run.backend);
  refuse_to_replace(tables, common.out, result_files());
  Outcome outcome = run_sweep(options, checks, given, space, tables, bar);
  outcome.notes.insert(outcome.notes.begin(), notes.begin(), notes.end());

  Json report = {{"results",
                  {{"format", kResultsFormat},
                   {"verdict", "fail"},
                   {"failures", Json::array()},
                   {"notes", Json::array()}}}};
  if (const auto index = outcome.recommended) {
    report = run_recommendation(outcome, *index, given, run, folder);
  }
  Json json = report["results"];
  for (const std::string& note : outcome.notes) json["notes"].push_back(note);
  for (const std::string& failure : outcome.failures) Results::fail_verdict(json, failure);
  json["explore"] = outcome_json(outcome);
  json["explore"]["capacity"] = capacity_json(target_of(given.target));

  bar.show("Writing", 0);
  folder.open("results.json") << json_text(json, 2) << '\n';
  folder.open(kBaseScenario) << scenario_toml(request_json(given), given);
  write_points(folder.open("points.csv"), outcome);
  if (!common.no_report) {
    report["points"] = points_json(outcome);
    report["title"] = given.file.filename().string();
    report["results"] = json;
    Report(folder).write(report);
  }
  commit_results(folder, {given.file});
  bar.erase();
  const fs::path out = common.out;
  fmt::print("{}{}See {}\n", outcome_summary(outcome),
             outcome.recommended ? run_summary(json) : verdict_lines(json),
             (out / (common.no_report ? "points.csv" : "report.html")).string());
  if (outcome.recommended) {
    const fs::path not_an_option = common.out[0] == '-' ? "." / out : out;
    fmt::print("Next: cmacsim export {}{}\n", shell_word(not_an_option / kRecommended),
               common.rtl_dir.empty() ? "" : " --rtl-dir=" + shell_word(common.rtl_dir));
  }
  return json["verdict"] == "pass" ? kExitPass : kExitFail;
}

}  // namespace
}  // namespace cmacsim::explore

cmacsim::Command cmacsim::explore_command() {
  const auto options = std::make_shared<explore::ExploreOptions>();
  std::vector<Option> list = options->common.options(
      {"FILE", "--set", "--out", "--backend", "--rtl-dir", "--no-report", "--no-synthesis"});
  list.insert(list.end(),
              {{"--jobs", "N", "Processes on this machine (default: one for each core)",
                &options->dispatch.jobs},
               {"--scheduler", "ADDRESS", "Run on the workers of this Dask scheduler",
                &options->dispatch.scheduler},
               dask_python_option(options->dispatch.python),
               {"--confirm-front", "", "Check the whole Pareto front on the RTL and in synthesis",
                &options->confirm_front}});
  return {
      "explore", "Search networks and architectures, and recommend a design",
      "  cmacsim explore samples.csv --set target.device=ice40-up5k --set limits.latency_ns=800\n"
      "  cmacsim explore scenarios/explore.toml --backend tlm\n"
      "  cmacsim explore samples.csv --set 'explore.accelerator.lanes=[1,2,4,8]'\n"
      "  cmacsim explore samples.csv --set explore.budget=20000 --scheduler tcp://head:8786",
      list, [options] { return explore::explore_scenario(*options); }};
}
