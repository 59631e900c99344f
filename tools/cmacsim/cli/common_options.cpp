#include "cmacsim/cli/common_options.hpp"

#include <algorithm>

namespace cmacsim {

std::vector<Option> CommonOptions::options(const std::vector<std::string>& names) {
  const std::vector<Option> all = {
      {"FILE", "", "A scenario (.toml), or a table of samples", &file},
      {"--set", "KEY=VALUE", "Set a scenario key, as in network.overlays=32; repeatable",
       &settings},
      {"--out", "DIR", "Folder for the results (default: cmacsim-out)", &out},
      {"--backend", "NAME",
       "both (default), tlm or rtl; run also takes the untimed core and reference", &backend,
       kBackendNames},
      {"--rtl-dir", "DIR", "Your own edited copy of the RTL", &rtl_dir},
      {"--values-only", "", "Compare values but not cycles, for RTL retimed on purpose",
       &values_only},
      {"--log", "", "Write every operation to operations.csv", &log},
      {"--trace", "", "Write the RTL's waveform to trace.fst, or the model's to trace.vcd", &trace},
      {"--no-report", "", "Leave out report.html", &no_report},
      {"--no-synthesis", "", "Only estimate area and clock rate", &no_synthesis},
  };
  std::vector<Option> chosen;
  std::copy_if(all.begin(), all.end(), std::back_inserter(chosen), [&](const Option& option) {
    return std::find(names.begin(), names.end(), option.name) != names.end();
  });
  return chosen;
}

RunOptions CommonOptions::run_options(ProgressBar& bar) const {
  RunOptions run;
  run.backend = static_cast<Backend>(
      std::find(kBackendNames.begin(), kBackendNames.end(), backend) - kBackendNames.begin());
  run.rtl_dir = rtl_dir;
  run.values_only = values_only;
  run.with_report = !no_report;
  run.with_synthesis = !no_synthesis;
  run.log = log;
  run.trace = trace;
  run.progress = bar.callback();
  const bool has_rtl = run.backend == Backend::kBoth || run.backend == Backend::kRtl;
  const auto require = [&](bool given, bool applies, const char* option, const char* backends) {
    if (!given || applies) return;
    throw InputError(option, "this does nothing with --backend " + backend,
                     std::string("Leave it out, or use --backend ") + backends);
  };
  require(!rtl_dir.empty(), has_rtl, "--rtl-dir", "both or rtl");
  require(trace, is_timed(run.backend), "--trace", "both, tlm or rtl");
  require(log, is_timed(run.backend), "--log", "both, tlm or rtl");
  return run;
}

Option dask_python_option(std::string& python) {
  return {"--python", "PROGRAM", "With --scheduler: a Python with the cluster's version of Dask",
          &python};
}

}  // namespace cmacsim
