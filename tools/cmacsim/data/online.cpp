#include "cmacsim/data/online.hpp"

#include <fmt/format.h>

#include <random>

#include "cmacsim/data/motion.hpp"
#include "cmacsim/scenario/one_for_each.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// Of one side of the network.
struct Quantities {
  std::vector<std::string> names;
  std::vector<core::InputRange> ranges;  // an empty one is not known yet
};

Quantities quantities_of(const std::vector<platform::Signal>& signals) {
  Quantities all;
  for (const platform::Signal& signal : signals) {
    all.names.push_back(signal.name);
    all.ranges.push_back({signal.low, signal.high});
  }
  return all;
}

// The names that the scenario gives, or else all that are `known`. A range that it leaves out is
// that of the known quantity of the same name.
Quantities stated(const char* names_key, std::vector<std::string> names, const char* range_key,
                  std::vector<core::InputRange> ranges, const Quantities& known, size_t most) {
  if (names.empty()) names = known.names;
  refuse_if(names.empty() || names.size() > most, names_key,
            fmt::format("with no table, list the names here: 1 to {} of them", most));
  one_for_each(range_key, ranges, names.size(), "names");
  ranges.resize(names.size(), {0, 0});
  for (size_t i = 0; i < names.size(); ++i) {
    refuse_if(std::count(names.begin(), names.end(), names[i]) > 1, names_key,
              in_quotes(names[i]) + " is there twice; rename one");
    const size_t same =
        std::find(known.names.begin(), known.names.end(), names[i]) - known.names.begin();
    if (ranges[i].low == ranges[i].high && same < known.ranges.size())
      ranges[i] = known.ranges[same];
    refuse_if(ranges[i].low == ranges[i].high, range_key,
              fmt::format("with no table, give [low, high] for {}", in_quotes(names[i])));
  }
  return {names, ranges};
}

Rows random_rows(const Quantities& inputs, const Quantities& outputs, size_t count,
                 std::mt19937& random) {
  const auto draw = [&](core::InputRange range) {
    return range.low + (range.high - range.low) * std::ldexp(random(), -32);
  };
  Rows rows{inputs.names.size(), outputs.names.size()};
  for (size_t row = 0; row < count; ++row) {
    for (const core::InputRange range : inputs.ranges) rows.inputs.push_back(draw(range));
    for (const core::InputRange range : outputs.ranges) rows.targets.push_back(draw(range));
  }
  return rows;
}

constexpr size_t kTrainingRows = 1024, kTestRows = 64;

// For weights that were learned from a table which is not at hand.
Dataset rows_for_weights(const NetworkSection& network, const Columns& trained) {
  const Quantities inputs{std::vector<std::string>(network.range.size()), network.range};
  const size_t count = trained.output_count();
  const Quantities outputs{std::vector<std::string>(count), {count, {0, 0}}};
  std::mt19937 random;
  Dataset data{trained, random_rows(inputs, outputs, kTrainingRows, random),
               random_rows(inputs, outputs, kTestRows, random)};
  for (size_t i = 0; i < data.test.inputs.size(); ++i) {
    if (!trained.categories(i % network.range.size()).empty())
      data.test.inputs[i] = std::round(data.test.inputs[i]);
  }
  data.stands_in = true;
  data.statistics = statistics_of(data.train);
  return data;
}

}  // namespace

Dataset stand_in_rows(const Request& request, const Columns* trained) {
  if (trained != nullptr && !request.control.active() && request.network.output_range.empty())
    return rows_for_weights(request.network, *trained);
  Quantities inputs;
  Quantities outputs;
  double usual_start = 0;
  if (request.control.active()) {
    const platform::Plant plant = named_plant(request.control.plant);
    inputs = quantities_of(plant.sensors);
    if (controller_of(request) == Controller::kSarsa) {
      const cmacsim_task& task = *plant.task();
      for (uint32_t action = 1; action <= task.action_count; ++action)
        outputs.names.push_back(fmt::format("action {}", action));
      outputs.ranges.assign(task.action_count, {task.lowest_value, task.highest_value});
      usual_start = INFINITY;
    } else {
      outputs = quantities_of(plant.actuators);
    }
  } else if (trained != nullptr) {
    for (size_t i = 0; i < trained->inputs.size(); ++i)
      inputs.names.push_back(trained->input_name(i));
    for (size_t i = 0; i < trained->targets.size(); ++i)
      outputs.names.push_back(trained->target_name(i));
  }
  const NetworkSection& network = request.network;
  inputs = stated("data.inputs", request.data.inputs, "network.range", network.range, inputs,
                  cmac::kMaxInputs);
  outputs = stated("data.targets", request.data.targets, "network.output_range",
                   network.output_range, outputs, cmac::kMaxOutputs);

  std::mt19937 random;
  Dataset data{{true, {}, {}, {}},
               random_rows(inputs, outputs, kTrainingRows, random),
               random_rows(inputs, outputs, kTestRows, random)};
  for (const std::string& name : inputs.names) data.columns.add(data.columns.inputs, name);
  for (const std::string& name : outputs.names) data.columns.add(data.columns.targets, name);
  data.stands_in = true;
  data.statistics = statistics_of(data.train);
  data.statistics.inputs = inputs.ranges;
  data.statistics.targets = outputs.ranges;
  std::vector<double>& starts = data.statistics.target_means = network.initial_value;
  one_for_each("network.initial_value", starts, outputs.names.size(), "outputs");
  for (size_t i = starts.size(); i < outputs.ranges.size(); ++i)
    starts.push_back(std::clamp(usual_start, outputs.ranges[i].low, outputs.ranges[i].high));
  return data;
}

}  // namespace cmacsim
