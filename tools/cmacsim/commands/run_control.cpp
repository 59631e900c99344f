#include <nlohmann/json.hpp>

#include "cmacsim/commands/publish.hpp"
#include "cmacsim/commands/run.hpp"
#include "cmacsim/control/control_results.hpp"
#include "cmacsim/control/control_setup.hpp"
#include "cmacsim/expectations.hpp"
#include "cmacsim/results_json.hpp"

namespace cmacsim {

ExitStatus run_control(const CommonOptions& options, const Scenario& given,
                       const ExtraStep& extra_step) try {
  RunOptions run = options.run_options();
  if (!is_timed(run.backend)) {
    throw InputError("--backend " + options.backend, "a control loop depends on time",
                     "Use both, tlm or rtl");
  }
  if (options.log) {
    throw InputError("--log", "a control loop has its own log, control.csv", "Leave this out");
  }
  ProgressBar bar;
  run.progress = bar.callback();
  const Scenario scenario = resolve_control(given);
  const Dataset no_data;
  check_expectation_names(scenario, no_data);
  refuse_uncheckable_bounds(scenario, extra_step ? Work::kFitAndSynthesis : Work::kFirmware,
                            run.backend);
  OutputFolder folder(options.out);
  reserve_run_files(folder, options, scenario, {"control.csv"});
  if (options.trace) run.waveform = absolute(folder.staged("trace.fst"));
  ControlResults control = evaluate_control(scenario, run);
  Json json = results_json(scenario, no_data, control.results);
  // These count rows, and a control loop has none.
  json.erase("rows");
  json.erase("counts");
  if (control.is_complete()) json["control"] = control_json(control);
  if (extra_step) extra_step(control.results, json, bar);
  write_control_table(folder.open("control.csv"), control);
  return publish({options, scenario, no_data, control.results, scenario.file}, json, folder, bar);
} catch (const core::SettingError& error) {
  throw given.locate(error);
}

}  // namespace cmacsim
