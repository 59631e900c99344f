#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/commands/common_options.hpp"
#include "cmacsim/composite/resolve_variant.hpp"
#include "cmacsim/expectations.hpp"
#include "cmacsim/export/contents.hpp"
#include "cmacsim/export/file_names.hpp"
#include "cmacsim/export/vectors.hpp"
#include "cmacsim/resolve.hpp"
#include "cmacsim/results_json.hpp"
#include "cmacsim/scenario_file.hpp"
#include "cmacsim/study.hpp"
#include "cmacsim/summary.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {
namespace {

std::filesystem::path scenario_to_export(const std::filesystem::path& given) {
  if (!is_directory(given)) return given;
  if (exists(given / "recommended.toml")) return given / "recommended.toml";
  throw InputError(given.string(), "this folder has no recommended.toml",
                   "Give a scenario, a table, or a folder where cmacsim explore found a design");
}

void write_export(const std::vector<testbench::SourceFile>& files, OutputFolder& folder) {
  for (const testbench::SourceFile& file : files) {
    folder.open(file.name) << file.text;
    folder.close(file.name);
  }
  folder.commit();
}

ExitStatus export_scenario(const CommonOptions& options) {
  RunOptions run = options.run_options();
  if (run.backend == Backend::kReference) {
    throw InputError("--backend reference", "the accelerator cannot take double-precision weights",
                     "Use another back end");
  }
  ProgressBar bar;
  run.progress = bar.callback();
  run.with_curve = false;
  const Scenario given = load_scenario(scenario_to_export(options.file), options.settings);
  if (given.control.active()) {
    throw InputError(given.file.string(), "a control loop learns as it runs, and has no test rows",
                     "Export a scenario that has a [data] section");
  }
  require_plain(given, "export");
  refuse_uncheckable_bounds(given, Work::kFit, run.backend);
  check_accelerator(given);
  OutputFolder folder(options.out);
  exporting::reserve_export(folder, options.rtl_dir);
  const Dataset data = load_dataset(given);
  const Study study(given, data, run);
  const Scenario scenario = resolve(given, data, run.progress);
  Results results = evaluate(scenario, data, run);
  study.run(results);
  Json json = results_json(scenario, data, results);
  judge(scenario, json);
  bool passed = json["verdict"] == "pass" && results.design;
  if (passed) {
    bar.show("Exporting", 0);
    try {
      write_export(
          exporting::export_files({scenario, data, results.network, *results.design, json}, run),
          folder);
    } catch (const exporting::Mismatch& mismatch) {
      json["failures"].push_back(fmt::format("On the testbench's vectors, {}.", mismatch.what()));
      json["verdict"] = "fail";
      passed = false;
    }
  }
  bar.erase();
  fmt::print("{}{}\n", run_summary(json),
             passed ? "See " + (std::filesystem::path(options.out) / "datasheet.md").string()
                    : "Nothing was exported.");
  return passed ? kExitPass : kExitFail;
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<CommonOptions>();
  options->out = "cmacsim-export";
  std::vector<Option> list = options->options({"--set", "--backend", "--rtl-dir", "--values-only"});
  list.push_back({"FILE", "", "A scenario, a table, or the folder that cmacsim explore wrote",
                  &options->file});
  list.push_back({"--out", "DIR", "Folder to write (default: cmacsim-export)", &options->out});
  return {"export",
          "Train, then write RTL, driver, weights and a testbench as a folder of their own",
          "  cmacsim export scenarios/compact.toml --out my-cmac\n"
          "  cmacsim explore samples.csv --out sweep && cmacsim export sweep",
          list, [options] { return export_scenario(*options); }};
}

}  // namespace cmacsim
