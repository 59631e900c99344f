// What run, synth and cosim have in common: from a request to its files and its summary.
#pragma once

#include "cmacsim/cli/common_options.hpp"

namespace cmacsim {

// `inputs` are files that the command reads beyond the request's. The first of them, if there are
// any, gives the report its title.
ExitStatus run_and_publish(const CommonOptions& options, const Request& request,
                           const Experiment& experiment, ProgressBar& bar,
                           std::vector<std::filesystem::path> inputs = {});

}  // namespace cmacsim
