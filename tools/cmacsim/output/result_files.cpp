#include "cmacsim/output/result_files.hpp"

#include <algorithm>

namespace cmacsim {
namespace {

std::vector<std::string> result_files_but(const std::vector<std::filesystem::path>& inputs,
                                          const OutputFolder& folder) {
  std::vector<std::string> others;
  for (const std::string& name : result_files()) {
    const auto is_it = [&](const std::filesystem::path& input) {
      return folder.holds(name, input);
    };
    if (std::none_of(inputs.begin(), inputs.end(), is_it)) others.push_back(name);
  }
  return others;
}

}  // namespace

const std::vector<std::string>& result_files() {
  static const std::vector<std::string> names = {
      "results.json",   "report.html",  "resolved.toml",    "predictions.csv", "weights.cmac",
      kStartingWeights, "free_run.csv", "slopes.csv",       "control.csv",     "operations.csv",
      "trace.fst",      "trace.vcd",    "divergence.fst",   "recalls.csv",     "perfetto.json",
      "uart.txt",       "points.csv",   "recommended.toml", "sweep-base.toml", "inspect.json"};
  return names;
}

void reserve_results(const OutputFolder& folder, std::vector<std::string> names, bool with_report,
                     const std::vector<std::filesystem::path>& inputs) {
  names.emplace(names.begin(), "results.json");
  if (with_report) names.emplace_back("report.html");
  folder.reserve(names, result_files_but(inputs, folder));
}

void commit_results(OutputFolder& folder, const std::vector<std::filesystem::path>& inputs) {
  folder.commit(result_files_but(inputs, folder));
}

bool may_replace_weights(const OutputFolder& folder, const std::filesystem::path& weights) {
  return folder.holds("weights.cmac", weights) || folder.holds("weights.cmac.old", weights) ||
         folder.holds(std::string(kStartingWeights) + ".old", weights);
}

std::filesystem::path keep_starting_weights(OutputFolder& folder,
                                            const std::filesystem::path& weights) {
  if (!may_replace_weights(folder, weights)) return weights;
  folder.open(kStartingWeights) << std::ifstream(weights, std::ios::binary).rdbuf();
  return folder.committed(kStartingWeights);
}

}  // namespace cmacsim
