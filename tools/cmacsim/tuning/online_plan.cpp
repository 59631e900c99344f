#include "cmacsim/tuning/online_plan.hpp"

#include <fmt/format.h>

#include "cmacsim/data/motion.hpp"
#include "cmacsim/scenario/one_for_each.hpp"
#include "support/text.hpp"

namespace cmacsim {

// Only the keys that differ from their defaults count, so that resolved.toml can be run again.
void check_online_keys(const Request& request) {
  const NetworkSection& network = request.network;
  const TrainingSection& training = request.training;
  const bool has_plant = request.control.active();
  const Controller controller = has_plant ? controller_of(request) : Controller::kOwn;
  const auto refuse = [&](bool used, const std::string& key) {
    refuse_if(used, key,
              fmt::format("this has no meaning with {}; leave it out",
                          has_plant ? "this control.plant" : "no table"));
  };
  for (const auto& [key, place] : request.places) {
    const bool is_name = is_one_of(key, {"data.inputs", "data.targets"});
    refuse((starts_with(key, "data.") && !is_name) || starts_with(key, "series.") ||
               starts_with(key, "charts.") || !suits(key, controller),
           key);
  }
  refuse_if(has_plant && request.has("training.epochs") && training.epochs != 0, "training.epochs",
            "a loop learns as long as it runs; leave this out, or give 0 to freeze the weights");
  refuse(network.composition != cmac::Composition::kPlain, "network.variant");
  refuse(network.quantiser != Quantiser::kUniform, "network.quantiser");
  refuse(network.continuous, "network.continuous");
  refuse(network.ideal_hash, "network.ideal_hash");
  refuse(training.method != Method::kLms, "training.method");
  refuse(training.momentum != 0, "training.momentum");
  refuse(!training.center && !network.initial_value.empty(), "network.initial_value");
  refuse(has_plant && request.has("platform.cpu") && request.platform.cpu != Cpu::kRv32,
         "platform.cpu");
  if (controller == Controller::kOwn) return;
  refuse(training.smoothing != 0, "training.smoothing");
  refuse(request.platform.transfer != cmac::Transfer::kPoll, "platform.transfer");
  if (controller == Controller::kSarsa) {
    refuse_if(network.output_range.size() > 1 || network.initial_value.size() > 1,
              network.output_range.size() > 1 ? "network.output_range" : "network.initial_value",
              "the actions' values are compared, so give one for all");
    return;
  }
  for (const char* key : {"network.knee", "network.thresholds", "network.output_range",
                          "network.initial_value", "platform.deadline_us"})
    refuse(request.has(key), key);
  refuse(std::count(network.wrap.begin(), network.wrap.end(), true) != 0, "network.wrap");
}

namespace {

Scenario resolve_tracking(const Request& request, Scenario scenario, const Dataset& motion) {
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
  const platform::Plant plant = named_plant(control.plant);
  const cmacsim_tracking& tracking = *plant.tracking();
  const size_t axes = plant.actuators.size();
  refuse_if(has_load && tracking.set_load == nullptr, "control.load",
            "this plant has no set_load(); leave this out");
  one_for_each("control.kp", control.kp, axes, "axes");
  one_for_each("control.kd", control.kd, axes, "axes");
  if (control.kp.empty()) control.kp.assign(tracking.kp, tracking.kp + axes);
  if (control.kd.empty()) control.kd.assign(tracking.kd, tracking.kd + axes);
  network.levels.resize(network.range.size(), 4 * network.width());
  for (size_t i = 0; i < network.range.size(); ++i) {
    const core::InputRange needed = motion.statistics.inputs[i];
    refuse_if(network.range[i].low > needed.low + kUnitOfPlantRegisters ||
                  network.range[i].high < needed.high - kUnitOfPlantRegisters,
              "network.range",
              "the wanted motion leaves it, and the firmware does not clamp; leave it out");
  }
  return scenario;
}

}  // namespace

Scenario resolve_online(const Request& request, Scenario scenario, const Dataset& data) {
  ControlSection& control = scenario.control;
  NetworkSection& network = scenario.network;
  if (control.active()) {
    control.controller = controller_of(request);
    control.sample_hz = sample_hz_of(request);
    scenario.platform.cpu = Cpu::kRv32;
  }
  if (control.controller == Controller::kTracking) return resolve_tracking(request, scenario, data);
  // Each of a step's traces learns from the same error, so that the rate counts several times.
  const bool has_traces = control.controller == Controller::kSarsa;
  request.fill("network.overlays", network.overlays, has_traces ? 8 : 32);
  request.fill("network.weight_range", network.weight_range, 4);
  request.fill("training.rate", scenario.training.rate, has_traces ? 0.125 : 0.25);
  for (size_t i = network.levels.size(); i < network.range.size(); ++i)
    network.levels.push_back(network.threshold_count(i) != 0 ? network.threshold_count(i) + 1
                                                             : 8 * network.width());
  scenario.accelerator.stream |= request.platform.transfer == cmac::Transfer::kStream;
  return scenario;
}

}  // namespace cmacsim
