// The work of `cmacsim run`, for commands that add a step to it.
#pragma once

#include "cmacsim/commands/common_options.hpp"
#include "support/json.hpp"

namespace cmacsim {

// Called with the content of results.json, before expectations are judged and files written.
using ExtraStep = std::function<void(const Results& results, Json& json, ProgressBar& bar)>;

ExitStatus run_scenario(const CommonOptions& options, const ExtraStep& extra_step = {});
// What that does for a scenario with a plant.
ExitStatus run_control(const CommonOptions& options, const Scenario& given,
                       const ExtraStep& extra_step);

}  // namespace cmacsim
