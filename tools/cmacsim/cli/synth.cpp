
#include "cmacsim/cli/publish.hpp"
#include "cmacsim/experiment/study.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "cmacsim/target/estimator.hpp"

namespace cmacsim {
namespace {

struct SynthOptions : CommonOptions {
  std::string family = "auto";
};

SynthesisFlow flow_for(const SynthOptions& options, const core::Design& design) {
  if (options.family == "ice40") return SynthesisFlow::kIce40Placed;
  if (options.family == "up5k") return SynthesisFlow::kUp5k;
  // Saves mapping for the iCE40 what is far too large for it. Edited RTL may be any size.
  constexpr double kMargin = 1.3;
  const bool cannot_fit =
      options.rtl_dir.empty() && estimate(design).logic_cells > kMargin * kHx8kLogicCells;
  return options.family == "ecp5" || cannot_fit ? SynthesisFlow::kEcp5 : SynthesisFlow::kPlace;
}

// A simulation gives the cycles and the error, so that one results.json has every figure of a
// build. Edited RTL may take other cycles than the model.
ExitStatus synthesise_scenario(const SynthOptions& options) {
  CommonOptions simulated = options;
  simulated.backend = options.rtl_dir.empty() ? "tlm" : "rtl";
  ProgressBar bar;
  const auto synthesis = [&](const core::Design& design) {
    return synthesis_json(
        synthesise(design, {flow_for(options, design), options.rtl_dir,
                            [&](const std::string& step) { bar.show(step, 0); }}));
  };
  const Request request = load_request(options.file, options.settings);
  return run_and_publish(simulated, request, with_synthesis(experiment_for(request), synthesis),
                         bar);
}

}  // namespace

Command synth_command() {
  const auto options = std::make_shared<SynthOptions>();
  std::vector<Option> list =
      options->options({"FILE", "--set", "--out", "--rtl-dir", "--no-report"});
  list.push_back({"--family",
                  "NAME",
                  "auto (default): an iCE40 HX8K if it fits, otherwise ECP5; ice40; up5k; or ecp5",
                  &options->family,
                  {"auto", "ice40", "up5k", "ecp5"}});
  return {"synth", "Area and clock rate of a scenario's accelerator, from Yosys and nextpnr",
          "  cmacsim synth scenarios/compact.toml\n"
          "  cmacsim synth scenarios/demo.toml --set accelerator.lanes=8 --family ice40",
          list, [options] { return synthesise_scenario(*options); }};
}

}  // namespace cmacsim
