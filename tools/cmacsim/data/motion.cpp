#include "cmacsim/data/motion.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace cmacsim {

platform::Plant named_plant(const std::string& wanted) {
  std::vector<std::string> names;
  for (const auto& [name, plant] : platform::plants()) {
    if (name == wanted) return plant;
    names.push_back(name);
  }
  throw core::SettingError(
      "control.plant",
      fmt::format("there is no {}; use \"{}\"", in_quotes(wanted), fmt::join(names, "\" or \"")));
}

Dataset wanted_motion(const ControlSection& control) {
  constexpr double kMostSamples = 2e6;
  constexpr double kFewestInTrial = 8;
  const platform::Plant plant = named_plant(control.plant);
  const double samples = std::round(control.sample_hz * plant.period);
  refuse_if(samples < kFewestInTrial, "control.sample_hz",
            fmt::format("a trial of {} s needs at least {} samples; raise this", plant.period,
                        kFewestInTrial));
  refuse_if(
      samples * control.trials > kMostSamples, "control.trials",
      fmt::format("that is {:.0f} samples, and the most is {:.0f}; use fewer trials, or a lower "
                  "control.sample_hz",
                  samples * control.trials, kMostSamples));
  Columns columns{true, {}, {}, {}};
  for (const platform::Plant::Axis& axis : plant.axes) {
    for (const char* quantity : {" position", " speed", " acceleration"})
      columns.add(columns.inputs, axis.name + quantity);
    columns.add(columns.targets, axis.name + " effort");
  }
  Rows rows{columns.inputs.size(), columns.targets.size()};
  for (uint32_t sample = 0; sample < samples; ++sample) {
    for (size_t axis = 0; axis < plant.axes.size(); ++axis) {
      for (const double value : plant.wanted(axis, plant.period * sample / samples))
        rows.inputs.push_back(value);
      rows.targets.push_back(0);
    }
  }
  Dataset data{columns, rows, rows, statistics_of(rows)};
  for (core::InputRange& range : data.statistics.inputs) {  // a margin for the registers' rounding
    range = {range.low - 2 * kUnitOfPlantRegisters, range.high + 2 * kUnitOfPlantRegisters};
  }
  for (size_t axis = 0; axis < plant.axes.size(); ++axis) {
    data.statistics.targets[axis] = {-plant.axes[axis].effort_limit, plant.axes[axis].effort_limit};
  }
  return data;
}

}  // namespace cmacsim
