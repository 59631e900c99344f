// The last step of a command that has run a scenario.
#pragma once

#include "cmacsim/commands/common_options.hpp"
#include "support/json.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {

struct FinishedRun {
  const CommonOptions& options;
  const Scenario& scenario;
  const Dataset& data;
  const Results& results;
  std::filesystem::path subject;  // gives the report its title
};

// Refuses, before the work, a folder where publish() would replace a file of the user's. `names`
// are the files that the command may stage itself, apart from the waveforms and the profile.
void reserve_run_files(const OutputFolder& folder, const CommonOptions& options,
                       const Scenario& scenario, std::vector<std::string> names);

// Judges `json`, adds it and the report to the staged files, commits those, and prints the
// summary.
ExitStatus publish(const FinishedRun& run, Json& json, OutputFolder& folder, ProgressBar& bar);

}  // namespace cmacsim
