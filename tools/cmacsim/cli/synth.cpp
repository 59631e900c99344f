#include "cmacsim/cli/publish.hpp"
#include "cmacsim/experiment/study.hpp"
#include "cmacsim/scenario/scenario_file.hpp"

namespace cmacsim {
namespace {

struct SynthOptions : CommonOptions {
  std::string family = "auto";
};

// A simulation gives the cycles and the error, so that one results.json has every figure of a
// build. Edited RTL may take other cycles than the model.
ExitStatus synthesise_scenario(const SynthOptions& options) {
  CommonOptions simulated = options;
  simulated.backend = options.rtl_dir.empty() ? "tlm" : "rtl";
  Request request = load_request(options.file, options.settings);
  if (options.family != "auto") {
    const std::string key = request.first_key_of("target.");
    if (!key.empty() && request.places.at(key) == "--set")
      throw InputError("--family", "this takes the place of " + key, "Give only one of them");
    request = without(request, {"target."});
    if (options.family == "up5k")
      request = with_overrides(request, {{"target.device", "ice40-up5k", "--family"}});
  }
  ProgressBar bar;
  return run_and_publish(simulated, request, experiment_for(request, {options.family}), bar);
}

}  // namespace

Command synth_command() {
  const auto options = std::make_shared<SynthOptions>();
  std::vector<Option> list =
      options->options({"FILE", "--set", "--out", "--rtl-dir", "--no-report"});
  list.push_back({"--family",
                  "NAME",
                  "With no target: auto (default), an iCE40 HX8K if it fits and otherwise ECP5; "
                  "ice40; up5k; or ecp5",
                  &options->family,
                  {"auto", "ice40", "up5k", "ecp5"}});
  return {"synth", "Area, clock rate and energy of a scenario's accelerator on its target",
          "  cmacsim synth scenarios/up5k.toml\n"
          "  cmacsim synth scenarios/shared.toml --set target.device=osu018\n"
          "  cmacsim synth scenarios/demo.toml --set accelerator.lanes=8 --family ice40",
          list, [options] { return synthesise_scenario(*options); }};
}

}  // namespace cmacsim
