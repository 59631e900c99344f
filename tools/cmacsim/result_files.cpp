#include "cmacsim/result_files.hpp"

#include <algorithm>

namespace cmacsim {

const std::vector<std::string>& result_files() {
  static const std::vector<std::string> names = {
      "results.json",   "report.html",      "resolved.toml",   "predictions.csv", "weights.cmac",
      kStartingWeights, "free_run.csv",     "slopes.csv",      "control.csv",     "operations.csv",
      "trace.fst",      "divergence.fst",   "recalls.csv",     "perfetto.json",   "uart.txt",
      "points.csv",     "recommended.toml", "sweep-base.toml", "inspect.json"};
  return names;
}

void commit_results(OutputFolder& folder, const std::vector<std::filesystem::path>& inputs) {
  std::vector<std::string> stale;
  for (const std::string& name : result_files()) {
    const auto is_it = [&](const std::filesystem::path& input) {
      return folder.holds(name, input);
    };
    if (std::none_of(inputs.begin(), inputs.end(), is_it)) stale.push_back(name);
  }
  folder.commit(stale);
}

std::filesystem::path keep_starting_weights(OutputFolder& folder,
                                            const std::filesystem::path& weights) {
  if (!folder.holds("weights.cmac", weights) && !folder.holds("weights.cmac.old", weights) &&
      !folder.holds(std::string(kStartingWeights) + ".old", weights)) {
    return weights;
  }
  folder.open(kStartingWeights) << std::ifstream(weights, std::ios::binary).rdbuf();
  return folder.committed(kStartingWeights);
}

}  // namespace cmacsim
