#include "cmacsim/data/motion.hpp"

#include <fmt/format.h>

namespace cmacsim {

platform::Plant named_plant(const std::string& name) try {
  return platform::Plant(name);
} catch (const std::invalid_argument& error) {
  throw core::SettingError("control.plant", error.what());
} catch (const platform::PlantFault& error) {
  throw core::SettingError("control.plant", error.what());
}

Controller controller_of(const Scenario& scenario) {
  const platform::Plant plant = named_plant(scenario.control.plant);
  if (!scenario.data.inputs.empty() || !scenario.data.targets.empty()) return Controller::kOwn;
  return plant.tracking() != nullptr ? Controller::kTracking
         : plant.task() != nullptr   ? Controller::kSarsa
                                     : Controller::kOwn;
}

double sample_hz_of(const Request& request) {
  return request.has("control.sample_hz") ? request.control.sample_hz
                                          : named_plant(request.control.plant).sample_hz();
}

Dataset wanted_motion(const Request& request) try {
  const ControlSection& control = request.control;
  constexpr double kMostSamples = 2e6;
  constexpr double kFewestInTrial = 8;
  const platform::Plant plant = named_plant(control.plant);
  const double period = plant.tracking()->period;
  const double samples = std::round(sample_hz_of(request) * period);
  refuse_if(
      samples < kFewestInTrial, "control.sample_hz",
      fmt::format("a trial of {} s needs at least {} samples; raise this", period, kFewestInTrial));
  refuse_if(
      samples * control.trials > kMostSamples, "control.trials",
      fmt::format("that is {:.0f} samples, and the most is {:.0f}; use fewer trials, or a lower "
                  "control.sample_hz",
                  samples * control.trials, kMostSamples));
  Columns columns{true, {}, {}, {}};
  for (const platform::Signal& axis : plant.actuators) {
    for (const char* quantity : {" position", " speed", " acceleration"})
      columns.add(columns.inputs, axis.name + quantity);
    columns.add(columns.targets, axis.name + " effort");
  }
  Rows rows{columns.inputs.size(), columns.targets.size()};
  for (uint32_t sample = 0; sample < samples; ++sample) {
    for (size_t axis = 0; axis < plant.actuators.size(); ++axis) {
      for (const double value : plant.wanted(axis, period * sample / samples))
        rows.inputs.push_back(value);
      rows.targets.push_back(0);
    }
  }
  Dataset data{columns, rows, rows, statistics_of(rows)};
  for (core::InputRange& range : data.statistics.inputs) {  // a margin for the registers' rounding
    range = {range.low - 2 * kUnitOfPlantRegisters, range.high + 2 * kUnitOfPlantRegisters};
  }
  for (size_t axis = 0; axis < plant.actuators.size(); ++axis) {
    data.statistics.targets[axis] = {plant.actuators[axis].low, plant.actuators[axis].high};
  }
  return data;
} catch (const platform::PlantFault& error) {
  throw core::SettingError("control.plant", error.what());
}

}  // namespace cmacsim
