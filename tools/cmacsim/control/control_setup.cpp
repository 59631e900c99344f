#include "cmacsim/control/control_setup.hpp"

#include <fmt/format.h>

#include "cmacsim/free_run.hpp"
#include "cmacsim/one_for_each.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

using cmac::plant::kWantedQuantities;
using core::SettingError;

constexpr double kUnitOfRegisters = 1.0 / (1 << cmac::plant::kFractionBits);

platform::Plant named_plant(const std::string& wanted) {
  std::vector<std::string> names;
  for (const auto& [name, plant] : platform::plants()) {
    if (name == wanted) return plant;
    names.push_back(name);
  }
  throw SettingError("control.plant", fmt::format("there is no {}; use \"{}\"", in_quotes(wanted),
                                                  fmt::join(names, "\" or \"")));
}

// Only the keys that differ from their defaults count, so that resolved.toml can be run again.
void refuse_keys_of_tables(const Scenario& scenario) {
  const NetworkSection& network = scenario.network;
  const TrainingSection& training = scenario.training;
  const auto refuse_if = [](bool used, const std::string& key) {
    if (used) throw SettingError(key, "this has no meaning with control.plant; leave it out");
  };
  for (const auto& [key, place] : scenario.places) {
    for (const char* start : {"data.", "inspect.", "variants.", "charts.", "network.range",
                              "network.wrap", "network.knee", "network.thresholds",
                              "training.epochs", "training.resume", "platform.deadline_us"}) {
      refuse_if(starts_with(key, start), key);
    }
  }
  refuse_if(scenario.series.active(), "series");
  refuse_if(!scenario.data.train.empty(), "data.train");
  refuse_if(network.variant != cmac::Variant::kPlain, "network.variant");
  refuse_if(network.quantiser != Quantiser::kUniform, "network.quantiser");
  refuse_if(network.continuous, "network.continuous");
  refuse_if(network.ideal_hash, "network.ideal_hash");
  refuse_if(training.method != Method::kLms, "training.method");
  refuse_if(training.smoothing != 0, "training.smoothing");
  refuse_if(training.momentum != 0, "training.momentum");
  refuse_if(scenario.has("platform.cpu") && scenario.platform.cpu != Cpu::kRv32, "platform.cpu");
  refuse_if(scenario.platform.transfer != testbench::Transfer::kPoll, "platform.transfer");
}

platform::PlantSettings plant_settings(const Scenario& resolved, const platform::Plant& plant) {
  constexpr double kMostSamples = 2e6;
  constexpr double kFewestInTrial = 8;
  const ControlSection& control = resolved.control;
  const uint32_t trials = control.trials.value_or(1);
  const double in_trial = std::round(control.sample_hz.value_or(0) * plant.period);
  if (in_trial < kFewestInTrial) {
    throw SettingError("control.sample_hz",
                       fmt::format("a trial of {} s needs at least {} samples; raise this",
                                   plant.period, kFewestInTrial));
  }
  if (in_trial * trials > kMostSamples) {
    throw SettingError("control.trials",
                       fmt::format("that is {:.0f} samples, and the most is {:.0f}; use fewer "
                                   "trials, or a lower control.sample_hz",
                                   in_trial * trials, kMostSamples));
  }
  const double cycles = resolved.platform.clock_mhz * 1e6 * plant.period / in_trial;
  if (cycles < 1) {
    throw SettingError("control.sample_hz", "this is faster than the clock; lower it");
  }
  return {{static_cast<uint32_t>(in_trial), trials, control.change_after.value_or(trials)},
          static_cast<uint64_t>(std::llround(cycles)),
          control.load.value_or(0),
          control.disturbance.value_or(0),
          resolved.training.seed};
}

// What the samples of the wanted motion span, with a margin for the registers' rounding.
core::InputRange range_of(const platform::Plant& plant, uint32_t samples, size_t input) {
  core::InputRange range{INFINITY, -INFINITY};
  for (uint32_t sample = 0; sample < samples; ++sample) {
    const double value = plant.wanted(input / kWantedQuantities,
                                      plant.period * sample / samples)[input % kWantedQuantities];
    range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return {range.low - 2 * kUnitOfRegisters, range.high + 2 * kUnitOfRegisters};
}

}  // namespace

Scenario resolve_control(Scenario scenario) {
  ControlSection& control = scenario.control;
  NetworkSection& network = scenario.network;
  const platform::Plant plant = named_plant(control.plant);
  refuse_keys_of_tables(scenario);
  const auto fill = [](auto& setting, auto usual) { setting = setting.value_or(usual); };
  fill(control.sample_hz, 200);
  fill(control.trials, 30);
  fill(control.change_after, control.trials.value_or(0) / (control.load ? 2 : 1));
  fill(control.disturbance, 0);
  fill(control.lead, 2);
  fill(control.dead_zone, 0.001);
  fill(network.overlays, 32);
  fill(network.weight_range, 2);
  fill(scenario.training.rate, 0.0625);
  if (control.change_after > control.trials ||
      control.load.has_value() != (control.change_after < control.trials)) {
    throw SettingError("control.change_after",
                       "a change needs a control.load, and trials after it; give both or neither");
  }
  const size_t axes = plant.axes.size();
  one_for_each("control.kp", control.kp, axes, "axes");
  one_for_each("control.kd", control.kd, axes, "axes");
  one_for_each("network.levels", network.levels, axes * kWantedQuantities, "inputs");
  for (size_t a = control.kp.size(); a < axes; ++a) control.kp.push_back(plant.axes[a].kp);
  for (size_t a = control.kd.size(); a < axes; ++a) control.kd.push_back(plant.axes[a].kd);
  network.levels.resize(axes * kWantedQuantities,
                        4 * network.cell_width.value_or(network.overlays.value_or(1)));
  scenario.platform.cpu = Cpu::kRv32;
  return scenario;
}

ScaledNetwork control_network(const Scenario& resolved) {
  const platform::Plant plant = named_plant(resolved.control.plant);
  const uint32_t samples = plant_settings(resolved, plant).schedule.trial_samples;
  Scenario ranged = resolved;
  NetworkSection& network = ranged.network;
  const size_t inputs = network.levels.size();
  network.wrap.resize(inputs);
  for (size_t i = 0; i < inputs; ++i) network.range.emplace_back(range_of(plant, samples, i));
  std::vector<core::OutputScale> scales;
  scales.reserve(plant.axes.size());
  for (const platform::Plant::Axis& axis : plant.axes) {
    scales.push_back(core::OutputScale::fit(0, axis.effort_limit, network.weight_range.value_or(1),
                                            network.overlays.value_or(1),
                                            resolved.accelerator.weight_bits));
  }
  return scaled_network(ranged, std::vector<std::vector<uint16_t>>(inputs), scales);
}

testbench::ControlLoop control_loop(const Scenario& resolved, const ScaledNetwork& network) {
  const ControlSection& control = resolved.control;
  const platform::Plant plant = named_plant(control.plant);
  const core::OutputScale registers{0, kUnitOfRegisters};
  cmac::ControlJob controller{};
  controller.lead = control.lead.value_or(0);
  controller.axis_count = plant.axes.size();
  for (size_t a = 0; a < plant.axes.size(); ++a) {
    cmac::ControlJob::Axis& axis = controller.axes[a];
    axis.proportional = gain_of(control.kp[a]);
    axis.derivative = gain_of(control.kd[a]);
    axis.effort_of_result = gain_of(network.scales[a].unit / kUnitOfRegisters);
    axis.error_of_effort = gain_of(kUnitOfRegisters / network.scales[a].unit);
    axis.dead_zone = registers.encode(control.dead_zone.value_or(0) * plant.axes[a].effort_limit);
    for (size_t q = 0; q < kWantedQuantities; ++q) {
      const auto [low, high] = network.ranges[a * kWantedQuantities + q];
      const uint32_t levels = network.settings.inputs[a * kWantedQuantities + q].levels;
      axis.inputs[q] = {registers.encode(low), gain_of(levels * kUnitOfRegisters / (high - low))};
    }
  }
  return {core::design_for({network.descriptor}, resolved.accelerator), plant,
          plant_settings(resolved, plant), controller};
}

}  // namespace cmacsim
