#include "cmacsim/kit/kit.hpp"

#include "cmacsim/kit/back_door.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "platform/host_cpu.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"
#include "tlm/accelerator_model.hpp"

namespace cmacsim::kit {
namespace {

// The cycles that this takes lie before time 0.
std::unique_ptr<model::Accelerator> loaded(std::unique_ptr<model::Accelerator> accelerator,
                                           const Trained& trained) {
  BackDoor(*accelerator).set_up(trained, true);
  accelerator->begin_time_now();
  return accelerator;
}

}  // namespace

uint32_t BackDoor::access(uint32_t offset, uint32_t value, bool writes) {
  model::Access access{offset, value, writes, model::kAllStrobes, false};
  accelerator_.access(access, accelerator_.now() + platform::HostCpu::kCyclesPerAccess);
  return access.data;
}

void BackDoor::set_up(const Trained& trained, bool loads) {
  using testbench::require_ok;
  require_ok(driver.open());
  if (loads) require_ok(driver.clear_weights());
  size_t first_weight = 0;
  for (size_t n = 0; n < trained.design.networks.size(); ++n) {
    const core::Descriptor& network = trained.design.networks[n];
    require_ok(
        driver.configure(n, {&network.registers, testbench::flatten(network.offsets).data(),
                             testbench::flatten(network.thresholds).data(), network.bump.data()}));
    if (!loads || first_weight == trained.weights.size()) continue;
    require_ok(driver.load_weights(network.registers, &trained.weights[first_weight]));
    first_weight += network.usable_words() * network.registers.output_count;
  }
}

Trained trained_from(const SavedNetwork& saved, const Request& request) try {
  const Request resumed = resuming(request, saved);
  const Network network = resumed_network(resumed, saved);
  core::Hardware hardware = resumed.accelerator;
  hardware.keep_weights = hardware.keep_weights.value_or(true);
  Trained trained;
  trained.design = network.design(hardware);
  trained.weights = network.weights;
  for (size_t i = 0; i < network.inputs.size(); ++i)
    trained.inputs.emplace_back(network.ranges[i], network.inputs[i]);
  trained.outputs = network.scales;
  return trained;
} catch (const core::SettingError& error) {
  throw request.locate(error);
}

Trained::Trained(const std::filesystem::path& path, const std::vector<std::string>& settings) {
  const bool is_folder = is_directory(path);
  const std::filesystem::path file = is_folder ? path / "weights.cmac" : path;
  const SavedNetwork saved = read_weights_file(file);
  Request request = load_request(is_folder ? path / "resolved.toml" : "", settings);
  request.training.resume = file;
  *this = trained_from(saved, request);
}

std::unique_ptr<model::Accelerator> make_model(const char* name, const Trained& trained,
                                               const sc_core::sc_time& clock_period) {
  const core::Design& design = trained.design;
  return loaded(
      std::make_unique<model::AcceleratorModel>(
          name, design.build, clock_period, design.build.frozen ? design.networks.data() : nullptr),
      trained);
}

std::unique_ptr<model::Accelerator> make_rtl(const char* name, const Trained& trained,
                                             const sc_core::sc_time& clock_period) {
  const core::Design& design = trained.design;
  const testbench::SimulationOptions options;
  auto pins = testbench::rtl_pins(design, options, testbench::rtl_library(design, options));
  return loaded(std::make_unique<testbench::RtlAccelerator>(name, design.build, clock_period,
                                                            std::move(pins)),
                trained);
}

}  // namespace cmacsim::kit
