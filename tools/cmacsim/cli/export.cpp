#include <fmt/format.h>

#include "cmacsim/cli/common_options.hpp"
#include "cmacsim/experiment/study.hpp"
#include "cmacsim/export/contents.hpp"
#include "cmacsim/export/vectors.hpp"
#include "cmacsim/output/expectations.hpp"
#include "cmacsim/output/summary.hpp"
#include "cmacsim/scenario/scenario_file.hpp"

namespace cmacsim {
namespace {

struct ExportOptions : CommonOptions {
  std::string name;
};

std::filesystem::path scenario_to_export(const std::filesystem::path& given) {
  if (!is_directory(given)) return given;
  if (exists(given / "recommended.toml")) return given / "recommended.toml";
  throw InputError(given.string(), "this folder has no recommended.toml",
                   "Give a scenario, a table, or a folder where cmacsim explore found a design");
}

Request request_to_export(const ExportOptions& options) {
  if (std::filesystem::path(options.file).extension() != ".cmac")
    return load_request(scenario_to_export(options.file), options.settings);
  Request request = load_request("", options.settings);
  request.file = options.file;
  return with_overrides(request, {{"training.resume", options.file, options.file},
                                  {"training.epochs", 0, options.file}});
}

ExitStatus export_scenario(const ExportOptions& options) {
  const exporting::Naming named(options.name);
  ProgressBar bar;
  RunOptions run = options.run_options(bar);
  run.with_report = false;
  if (run.backend == Backend::kReference) {
    throw InputError("--backend reference", "the accelerator cannot take double-precision weights",
                     "Use another back end");
  }
  Request request = request_to_export(options);
  if (!request.has("accelerator.keep_weights"))
    request = with_overrides(request, {{"accelerator.keep_weights", true, request.file.string()}});
  check_accelerator(request);
  OutputFolder folder(options.out);
  exporting::reserve_export(folder, request, options.rtl_dir, named);
  const Problem problem = read_problem(request);
  const Study study(problem, experiment_for(request), run.backend);
  refuse_uncheckable_bounds(request, study.figures());
  const Plan plan = make_plan(problem, run.progress);
  Results results = study.run(plan, run);
  judge(request, results.figures);
  try {
    if (results.passed()) {
      bar.show("Exporting", 0);
      const auto files = exporting::export_files(plan, results, run, named);
      for (const testbench::SourceFile& file : files) {
        folder.open(file.name) << file.text;
        folder.close(file.name);
      }
      folder.commit();
    }
  } catch (const exporting::Mismatch& mismatch) {
    results.fail(fmt::format("On the testbench's vectors, {}.", mismatch.what()));
  }
  bar.erase();
  const bool passed = results.passed();
  fmt::print("{}{}\n", run_summary(results.figures),
             passed ? "See " + (std::filesystem::path(options.out) / "datasheet.md").string()
                    : "Nothing was exported.");
  return passed ? kExitPass : kExitFail;
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<ExportOptions>();
  options->out = "cmacsim-export";
  std::vector<Option> list =
      options->options({"--set", "--backend", "--rtl-dir", "--values-only", "--no-synthesis"});
  list.push_back({"FILE", "",
                  "A scenario, a table, a weights file, or the folder that cmacsim explore wrote",
                  &options->file});
  list.push_back({"--out", "DIR", "Folder to write (default: cmacsim-export)", &options->out});
  list.push_back(
      {"--name", "NAME", "For the top module, the namespace and the FuseSoC core", &options->name});
  return {"export",
          "Train, then write RTL, driver, weights and a testbench as a folder of their own",
          "  cmacsim export scenarios/compact.toml --out my-cmac --name arm\n"
          "  cmacsim explore samples.csv --out sweep && cmacsim export sweep",
          list, [options] { return export_scenario(*options); }};
}

}  // namespace cmacsim
