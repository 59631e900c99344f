#include "cmacsim/tuning/control_plan.hpp"

#include "cmacsim/data/motion.hpp"
#include "cmacsim/scenario/one_for_each.hpp"

namespace cmacsim {

// Only the keys that differ from their defaults count, so that resolved.toml can be run again.
void check_control_keys(const Request& request) {
  const NetworkSection& network = request.network;
  const TrainingSection& training = request.training;
  const auto refuse = [](bool used, const std::string& key) {
    refuse_if(used, key, "this has no meaning with control.plant; leave it out");
  };
  for (const char* start : {"data.", "series.", "charts.", "network.knee", "network.thresholds",
                            "platform.deadline_us"}) {
    const std::string key = request.first_key_of(start);
    refuse(!key.empty(), key);
  }
  refuse_if(request.has("training.epochs") && training.epochs != 0, "training.epochs",
            "a loop learns for control.trials; leave this out, or give 0 to freeze the weights");
  refuse(std::count(network.wrap.begin(), network.wrap.end(), true) != 0, "network.wrap");
  refuse(network.composition != cmac::Composition::kPlain, "network.variant");
  refuse(network.quantiser != Quantiser::kUniform, "network.quantiser");
  refuse(network.continuous, "network.continuous");
  refuse(network.ideal_hash, "network.ideal_hash");
  refuse(training.method != Method::kLms, "training.method");
  refuse(training.smoothing != 0, "training.smoothing");
  refuse(training.momentum != 0, "training.momentum");
  refuse(request.has("platform.cpu") && request.platform.cpu != Cpu::kRv32, "platform.cpu");
  refuse(request.platform.transfer != cmac::Transfer::kPoll, "platform.transfer");
}

Scenario resolve_control(const Request& request, Scenario scenario, const Dataset& motion) {
  ControlSection& control = scenario.control;
  NetworkSection& network = scenario.network;
  const bool has_load = request.has("control.load");
  request.fill("control.change_after", control.change_after, control.trials / (has_load ? 2 : 1));
  request.fill("network.overlays", network.overlays, 32);
  request.fill("network.weight_range", network.weight_range, 2);
  request.fill("training.rate", scenario.training.rate, 0.0625);
  refuse_if(
      control.change_after > control.trials || has_load != (control.change_after < control.trials),
      "control.change_after",
      "a change needs a control.load, and trials after it; give both or neither");
  const std::vector<platform::Plant::Axis> axes = named_plant(control.plant).axes;
  one_for_each("control.kp", control.kp, axes.size(), "axes");
  one_for_each("control.kd", control.kd, axes.size(), "axes");
  for (size_t a = control.kp.size(); a < axes.size(); ++a) control.kp.push_back(axes[a].kp);
  for (size_t a = control.kd.size(); a < axes.size(); ++a) control.kd.push_back(axes[a].kd);
  network.levels.resize(network.range.size(), 4 * network.width());
  for (size_t i = 0; i < network.range.size(); ++i) {
    const core::InputRange needed = motion.statistics.inputs[i];
    refuse_if(network.range[i].low > needed.low + kUnitOfPlantRegisters ||
                  network.range[i].high < needed.high - kUnitOfPlantRegisters,
              "network.range",
              "the wanted motion leaves it, and the firmware does not clamp; leave it out");
  }
  scenario.platform.cpu = Cpu::kRv32;
  return scenario;
}

}  // namespace cmacsim
