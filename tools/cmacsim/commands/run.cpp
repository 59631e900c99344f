#include "cmacsim/commands/run.hpp"

#include <nlohmann/json.hpp>

#include "cmacsim/commands/publish.hpp"
#include "cmacsim/composite/comparison.hpp"
#include "cmacsim/expectations.hpp"
#include "cmacsim/extra_tables.hpp"
#include "cmacsim/profile_files.hpp"
#include "cmacsim/resolve.hpp"
#include "cmacsim/result_files.hpp"
#include "cmacsim/results_json.hpp"
#include "cmacsim/run_files.hpp"
#include "cmacsim/scenario_file.hpp"
#include "cmacsim/study.hpp"
#include "cmacsim/weights_file.hpp"

namespace cmacsim {
namespace {

std::vector<std::string> fit_files(const CommonOptions& options, const Scenario& given,
                                   Backend backend) {
  std::vector<std::string> names = {"predictions.csv"};
  if (backend != Backend::kReference) names.emplace_back("weights.cmac");
  if (given.series.active()) names.emplace_back("free_run.csv");
  if (given.network.continuous) names.emplace_back("slopes.csv");
  if (options.log) names.emplace_back("operations.csv");
  return names;
}

void write_results(OutputFolder& folder, const Scenario& scenario, const Dataset& data,
                   const Results& results) {
  if (results.fit) {
    write_predictions(folder.open("predictions.csv"), data.columns, data.test,
                      results.fit->predictions);
    write_extra_tables(folder, data, *results.fit);
  }
  // Weights from a back end that went wrong must not replace good ones.
  if (results.design && results.failures.empty() && !results.network.composite) {
    write_weights_file(folder.open("weights.cmac"), scenario, data.columns, results.network);
  }
}

}  // namespace

ExitStatus run_scenario(const CommonOptions& options, const ExtraStep& extra_step) {
  RunOptions run = options.run_options();
  ProgressBar bar;
  run.progress = bar.callback();
  const Scenario given = load_scenario(options.file, options.settings);
  refuse_to_replace({given.data.train, given.data.test}, options.out, result_files());
  if (given.control.active()) return run_control(options, given, extra_step);
  if (run.backend != Backend::kReference) check_accelerator(given);
  OutputFolder folder(options.out);
  reserve_run_files(folder, options, given, fit_files(options, given, run.backend));
  bar.show("Reading", 0);
  const Dataset data = load_dataset(given);
  const Study study(given, data, run);
  refuse_uncheckable_bounds(given, extra_step ? Work::kFitAndSynthesis : Work::kFit, run.backend);
  const Scenario scenario = resolve(given, data, run.progress);

  if (options.log) run.on_operation = log_operations(folder, data.train.target_count);
  if (options.trace) run.waveform = absolute(folder.staged("trace.fst"));
  if (scenario.platform.cpu == Cpu::kRv32) run.rv32 = stage_profile_files(folder, options.log);
  Results results = evaluate(scenario, data, run);
  study.run(results);
  compare_with_plain(given, scenario, data, run, results);
  Json json = results_json(scenario, data, results);
  if (extra_step) extra_step(results, json, bar);

  bar.show("Writing", 0);
  write_results(folder, scenario, data, results);
  return publish({options, scenario, data, results, scenario.file}, json, folder, bar);
}

Command run_command() {
  const auto options = std::make_shared<CommonOptions>();
  return {"run", "Train and test a scenario, or a table with everything chosen automatically",
          "  cmacsim run scenarios/demo.toml\n"
          "  cmacsim run samples.csv --set data.targets=power --out power\n"
          "  cmacsim run samples.csv --backend tlm --set accelerator.lanes=16\n"
          "  cmacsim run more.csv --set training.resume=power/weights.cmac",
          options->options({"FILE", "--set", "--out", "--backend", "--rtl-dir", "--values-only",
                            "--log", "--trace", "--no-report"}),
          [options] { return run_scenario(*options); }};
}

}  // namespace cmacsim
