// The files that belong with a results.json, whichever command wrote it.
#pragma once

#include "support/output_folder.hpp"

namespace cmacsim {

constexpr const char* kStartingWeights = "starting-weights.cmac";

// A sweep's journal is not among them: it checks for itself whether it still applies.
const std::vector<std::string>& result_files();

// Refuses now, before the work, what commit_results() would refuse with results.json, the report
// and `names` staged.
void reserve_results(const OutputFolder& folder, std::vector<std::string> names, bool with_report,
                     const std::vector<std::filesystem::path>& inputs);

// Commits the staged files, and sets aside cmacsim's other result files but the command's `inputs`.
void commit_results(OutputFolder& folder, const std::vector<std::filesystem::path>& inputs);

bool may_replace_weights(const OutputFolder& folder, const std::filesystem::path& weights);

// Stages a copy of `weights` if a commit may replace them. Returns where they will be found.
std::filesystem::path keep_starting_weights(OutputFolder& folder,
                                            const std::filesystem::path& weights);

}  // namespace cmacsim
