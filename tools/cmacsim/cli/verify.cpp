#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cmacsim/cli/common_options.hpp"
#include "cmacsim/output/report.hpp"
#include "cmacsim/output/result_files.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "cmacsim/verify/gathering.hpp"
#include "cmacsim/verify/service.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"
#include "testbench/verification/builds.hpp"
#include "testbench/verification/case_name.hpp"
#include "testbench/verification/regression.hpp"

namespace cmacsim {
namespace {

// The counts are text, so that 1e8 is one of them.
struct VerifyOptions : CommonOptions {
  std::string builds;
  std::string operations = "1e6";
  std::string actions = "1000";
  uint64_t seed = 1;
  std::vector<std::string> named_builds;
  std::string replay;
  bool coverage = false;
  bool no_shrink = false;
  dispatch::Options dispatch;
};

uint64_t count_option(const char* option, const std::string& text, double least, double most) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (!text.empty() && *end == 0 && value >= least && value <= most && value == std::floor(value)) {
    return value;
  }
  throw InputError(option,
                   fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most),
                   "Give one, such as 100 or 1e4");
}

void check_verify_options(const VerifyOptions& options) {
  const auto refuse_if = [](bool wrong, const char* option, const char* cause, const char* remedy) {
    if (wrong) throw InputError(option, cause, remedy);
  };
  const size_t named = options.named_builds.size() + !options.file.empty();
  const bool replays = !options.replay.empty();
  refuse_if(named != 0 && !options.builds.empty(), "--builds",
            "--build or --scenario already says which builds to run", "Leave one of them out");
  refuse_if(options.file.empty() && !options.settings.empty(), "--set",
            "there is no scenario to change", "Give one with --scenario");
  refuse_if(replays && !testbench::named_case(options.replay), "--replay",
            "this is not the name of a case",
            "Copy it whole from the failure; it looks like pins:7:3:0,4-6");
  refuse_if(replays && named != 1, "--replay", "a case runs on one build",
            "Name it with --build or --scenario");
  refuse_if(options.trace && (!replays || !options.dispatch.scheduler.empty()), "--trace",
            "a waveform shows one case, run on this machine",
            "Use it with --replay and without --scheduler");
}

core::Design design_of_scenario(const VerifyOptions& options) {
  const Plan plan = make_plan(read_problem(load_request(options.file, options.settings)));
  return plan.network.design(plan.scenario.accelerator);
}

// Adds the scenario's design to `context`, if there is one.
std::vector<Json> build_requests(const VerifyOptions& options, Json& context) {
  constexpr double kMostBuilds = 10'000;
  constexpr double kMostOperations = 1e13;
  const uint64_t operations = count_option("--operations", options.operations, 0, kMostOperations);
  std::vector<std::string> names = options.named_builds;
  if (!options.builds.empty()) {
    names = testbench::build_names(count_option("--builds", options.builds, 1, kMostBuilds),
                                   options.seed);
  } else if (names.empty() && options.file.empty()) {
    names = testbench::corner_names();
  }
  std::vector<cmac::Build> builds;
  for (const std::string& name : names) {
    const std::optional<core::Design> design = testbench::named_build(name);
    if (!design) {
      throw InputError(
          "--build", fmt::format("there is no build \"{}\"", name),
          fmt::format("Use {}, or random-N", fmt::join(testbench::corner_names(), ", ")));
    }
    builds.push_back(design->build);
  }
  if (!options.file.empty()) {
    const core::Design design = design_of_scenario(options);
    context["design"] = verify::design_json(design);
    names.emplace_back(verify::kScenarioBuild);
    builds.push_back(design.build);
  }
  const std::vector<uint64_t> shares = testbench::share_operations(builds, operations);
  std::vector<Json> requests;
  for (size_t index = 0; index < names.size(); ++index) {
    requests.push_back({{"build", names[index]}, {"operations", shares[index]}});
  }
  return requests;
}

Json regression_context(const VerifyOptions& options) {
  constexpr double kMostActions = 1e9;
  Json context = {{"seed", options.seed},
                  {"actions", count_option("--actions", options.actions, 1, kMostActions)},
                  {"coverage", options.coverage},
                  {"shrink", !options.no_shrink},
                  {"replay", options.replay},
                  {"rtl_dir", options.rtl_dir},
                  {"waveform", ""}};
  const std::vector<testbench::SourceFile> sources = testbench::read_rtl(options.rtl_dir);
  if (options.dispatch.scheduler.empty()) return context;
  // A cluster verifies this machine's RTL, whatever its own copy says.
  for (const testbench::SourceFile& source : sources) {
    context["rtl_sources"][source.name] = source.text;
    context["rtl_sources"]["files.f"] =
        context["rtl_sources"].value("files.f", "") + source.name + "\n";
  }
  return context;
}

std::vector<std::string> replay_options(const VerifyOptions& options) {
  std::vector<std::string> words;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  add("--rtl-dir", options.rtl_dir);
  add("--scenario", options.file);
  for (const std::string& setting : options.settings) add("--set", setting);
  return words;
}

// Stops at the first failure, as one fault tends to fail every build.
void run_builds(const VerifyOptions& options, const Json& context,
                const std::vector<Json>& requests, verify::Gathering& gathering) {
  struct Failed {};
  ProgressBar bar;
  size_t done = 0;
  const auto on_answer = [&](size_t index, const Json& answer, const std::string& trouble) {
    const std::string build = requests[index]["build"];
    if (!trouble.empty()) throw InputError(fmt::format("build {}: {}", build, trouble));
    gathering.add(index, build, answer);
    if (gathering.has_failure()) throw Failed{};
    bar.show("Verifying", static_cast<double>(++done) / requests.size());
  };
  bar.show("Verifying", 0);
  try {
    dispatch::make_dispatcher({verify::regression_service(context), "verify", context},
                              options.dispatch)
        ->run(requests, on_answer);
  } catch (const Failed&) {
    return;
  }
}

ExitStatus run_verify(const VerifyOptions& options) {
  check_verify_options(options);
  Json context = regression_context(options);
  OutputFolder folder(options.out);
  std::vector<std::string> waveform;
  if (options.trace) waveform.emplace_back("trace.fst");
  reserve_results(folder, waveform, !options.no_report, {options.file});
  const std::vector<Json> requests = build_requests(options, context);
  if (options.trace) context["waveform"] = absolute(folder.staged("trace.fst"));
  verify::Gathering gathering(options.seed, replay_options(options));
  run_builds(options, context, requests, gathering);

  const Json results = gathering.results();
  folder.open("results.json") << json_text(results, 2) << '\n';
  if (!options.no_report) Report(folder).write({{"title", "Verification"}, {"results", results}});
  commit_results(folder, {options.file});
  const std::filesystem::path first_to_read = options.no_report ? "results.json" : "report.html";
  fmt::print("{}See {}\n", verify::summary(results), (options.out / first_to_read).string());
  return gathering.has_failure() ? kExitFail : kExitPass;
}

}  // namespace

Command verify_command() {
  const auto options = std::make_shared<VerifyOptions>();
  std::vector<Option> all = {
      {"--builds", "N", "How many builds: the corners (default), then random ones",
       &options->builds},
      {"--build", "NAME", "Only this corner, or random-N; repeatable", &options->named_builds},
      {"--scenario", "FILE", "Only the build of this scenario or table", &options->file},
      {"--actions", "N",
       "Random actions on each build, for each way to drive its bus (default: 1000)",
       &options->actions},
      {"--operations", "N",
       "Go on to this many in all, up to nine tenths in long streams (default: 1e6)",
       &options->operations},
      {"--seed", "N", "Of the random builds and of the stimulus (default: 1)", &options->seed},
      {"--coverage", "", "Also count the RTL's lines and toggles, which is slower",
       &options->coverage},
      {"--replay", "CASE", "Run only this case, as a failure names it", &options->replay},
      {"--no-shrink", "", "Report a failing case as it is", &options->no_shrink},
      {"--jobs", "N", "Builds at a time (default: one for each core)", &options->dispatch.jobs},
      {"--scheduler", "ADDRESS", "Run the builds on this Dask cluster",
       &options->dispatch.scheduler},
      dask_python_option(options->dispatch.python)};
  for (Option& common :
       options->options({"--set", "--out", "--rtl-dir", "--trace", "--no-report"})) {
    all.push_back(std::move(common));
  }
  return {"verify", "Compare the model and the RTL under constrained-random stimulus",
          "  cmacsim verify --rtl-dir my-rtl\n"
          "  cmacsim verify --scenario scenarios/demo.toml\n"
          "  cmacsim verify --coverage\n"
          "  cmacsim verify --builds 60 --operations 1e8 --scheduler tcp://127.0.0.1:8786",
          all, [options] { return run_verify(*options); }};
}

}  // namespace cmacsim
