#include "cmacsim/kit/trained.hpp"

#include "cmacsim/network/weights_file.hpp"
#include "cmacsim/scenario/scenario_file.hpp"

namespace cmacsim::kit {

Trained::Trained(const SavedNetwork& saved, const Request& request) try {
  const Request resumed = resuming(request, saved);
  const Network network = resumed_network(resumed, saved);
  core::Hardware hardware = resumed.accelerator;
  hardware.keep_weights = hardware.keep_weights.value_or(true);
  design = network.design(hardware);
  weights = network.weights;
  for (size_t i = 0; i < network.inputs.size(); ++i)
    inputs.emplace_back(network.ranges[i], network.inputs[i]);
  outputs = network.scales;
} catch (const core::SettingError& error) {
  throw request.locate(error);
}

Trained::Trained(const std::filesystem::path& path, const std::vector<std::string>& settings) {
  const bool is_folder = is_directory(path);
  const std::filesystem::path file = is_folder ? path / "weights.cmac" : path;
  const SavedNetwork saved = read_weights_file(file);
  Request request = load_request(is_folder ? path / "resolved.toml" : "", settings);
  request.training.resume = file;
  *this = Trained(saved, request);
}

}  // namespace cmacsim::kit
