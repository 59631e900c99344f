#include "cmacsim/cli/publish.hpp"
#include "cmacsim/experiment/study.hpp"
#include "cmacsim/scenario/scenario_file.hpp"

namespace cmacsim {

Command run_command() {
  const auto options = std::make_shared<CommonOptions>();
  return {"run", "Train and test a scenario, or a table with everything chosen automatically",
          "  cmacsim run scenarios/demo.toml\n"
          "  cmacsim run samples.csv --set data.targets=power --out power\n"
          "  cmacsim run samples.csv --backend tlm --set accelerator.lanes=16\n"
          "  cmacsim run more.csv --set training.resume=power/weights.cmac",
          options->options({"FILE", "--set", "--out", "--backend", "--rtl-dir", "--values-only",
                            "--log", "--trace", "--no-report", "--no-synthesis"}),
          [options] {
            ProgressBar bar;
            const Request request = load_request(options->file, options->settings);
            return run_and_publish(*options, request, experiment_for(request), bar);
          }};
}

}  // namespace cmacsim
