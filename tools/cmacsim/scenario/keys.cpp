#include "cmacsim/scenario/keys.hpp"

#include "cmacsim/scenario/key_types.hpp"
#include "firmware/composite/dither.hpp"
#include "firmware/control_job.hpp"
#include "platform/plants/plant.hpp"
#include "table/table.hpp"

namespace cmacsim {
namespace {

using keys::Folder;
using keys::Key;
using keys::WrongValue;

// A list of numbers stands for a list of one such list.
Json as_list_of_lists(const Json& value) {
  const bool flat = value.is_array() && !value.empty() && !value.front().is_array();
  return flat ? Json::array({value}) : value;
}

std::vector<std::vector<double>> number_lists(const Json& value) {
  std::vector<std::vector<double>> lists;
  keys::read(as_list_of_lists(value), lists, {});
  return lists;
}

Key range_key(const char* name, std::vector<core::InputRange>& ranges) {
  return {name,
          [&ranges](const Json& value, Folder) {
            ranges.clear();
            for (const std::vector<double>& ends : number_lists(value)) {
              auto& range = ranges.emplace_back(core::InputRange{0, 0});
              if (ends.empty()) continue;
              if (ends.size() != 2 || ends[0] >= ends[1]) {
                throw WrongValue("[low, high] for each, with low under high");
              }
              range = {ends[0], ends[1]};
            }
          },
          [&ranges] {
            Json list;
            for (const auto& range : ranges) {
              list.push_back(range.low < range.high ? Json{range.low, range.high} : Json::array());
            }
            return list;
          }};
}

Key thresholds_key(std::vector<std::vector<double>>& thresholds) {
  return {"network.thresholds",
          [&thresholds](const Json& value, Folder) {
            thresholds = number_lists(value);
            for (const std::vector<double>& list : thresholds) {
              if (!std::is_sorted(list.begin(), list.end())) {
                throw WrongValue("a rising list for each input, or [] for one that has none");
              }
            }
          },
          [&thresholds] { return keys::write(thresholds); }};
}

Key missing_key(std::vector<std::string>& markers) {
  return {"data.missing",
          [&markers](const Json& value, Folder) {
            markers.clear();
            for (const Json& each : value.is_array() ? value : Json::array({value})) {
              if (!each.is_primitive() || each.is_null() || each.is_boolean()) {
                throw WrongValue("a list of numbers and texts, as in [-999, \"?\", \"\"]");
              }
              markers.push_back(each.is_string() ? each.get<std::string>()
                                                 : fmt::to_string(each.get<double>()));
            }
          },
          [&markers] { return keys::write(markers); }};
}

Key lags_key(const char* name, Lags& lags, double least) {
  return {name,
          [&lags, least](const Json& value, Folder) {
            keys::read(as_list_of_lists(value), lags, {least, 1e6});
          },
          [&lags] { return Json(lags); }};
}

Key points_key(std::vector<std::vector<double>>& points) {
  return {"inspect.points", [&points](const Json& value, Folder) { points = number_lists(value); },
          [&points] { return keys::write(points); }};
}

Key offsets_key(NetworkSection& network) {
  const Key scheme =
      keys::choice("network.offsets", network.offsets, {"spread", "diagonal", "random"});
  return {scheme.name,
          [&network, scheme](const Json& value, Folder folder) {
            if (!value.is_array()) return scheme.read(value, folder);
            keys::read(value, network.steps, {0, core::kMaxLevels});
            network.offsets = core::Offsets::kSteps;
          },
          [&network, scheme] {
            return network.offsets == core::Offsets::kSteps ? Json(network.steps) : scheme.write();
          }};
}

Key plant_key(std::string& plant) {
  Key key = keys::plain("control.plant", plant);
  key.read = [&plant, read = key.read](const Json& value, Folder folder) {
    read(value, folder);
    if (platform::Plant::is_path(plant)) plant = absolute(folder / plant).lexically_normal();
  };
  return key;
}

std::vector<Key> target_keys(TargetSection& target) {
  using keys::unless_zero;
  const auto read_device = [&target](const Json& value, Folder folder) {
    std::vector<std::string> names;
    names.reserve(kDevices.size());
    for (const Device& device : kDevices) names.emplace_back(device.name);
    size_t index = 0;
    keys::choice("", index, names).read(value, folder);
    target.device = &kDevices.at(index);
    target.liberty.clear();
  };
  const bool is_cells = target.chosen() != nullptr && target.chosen()->is_cells();
  return {{"target.device", read_device,
           [&target] {
             const bool counts = target.device != nullptr && target.liberty.empty();
             return counts ? Json(target.device->name) : Json();
           }},
          keys::path("target.liberty", target.liberty),
          keys::only_if(is_cells, keys::plain("target.macro_rows", target.macro_rows, {3, 4096})),
          unless_zero("target.memory_bit_um2", target.memory_bit_um2, {1e-6, 1e6}),
          unless_zero("target.memory_access_ns", target.memory_access_ns, {1e-6, 1e6}),
          unless_zero("target.memory_bit_pj", target.memory_bit_pj, {1e-6, 1e6})};
}

std::vector<Key> rv32_keys(platform::Rv32Settings& rv32) {
  using keys::plain;
  std::vector<Key> list = {
      plain("platform.ram_kib", rv32.ram_kib, {1, 1 << 20}),
      plain("platform.quantum", rv32.quantum, {1, 1e12}),
      plain("platform.cycle_limit", rv32.cycle_limit, {1, 1e12}),
      keys::choice("platform.on_refusal", rv32.on_refusal, {"stop", "trap", "ignore"}),
      plain("platform.background_gap", rv32.background_gap, {0, 1e9}),
      plain("platform.background_cycles", rv32.background_cycles, {1, 1e6}),
      keys::choice("processor.core", rv32.timing.core, {"ibex", "picorv32"}),
      plain("processor.ram_wait_states", rv32.timing.ram_wait_states,
            {0, rv32::Timing::kMaxWaitStates}),
      plain("processor.instruction_wait_states", rv32.timing.instruction_wait_states,
            {0, rv32::Timing::kMaxWaitStates})};
  for (const auto& [name, cost] : rv32::kCosts) {
    list.push_back(keys::unless_zero((std::string("processor.") + name).c_str(), rv32.timing.*cost,
                                     {1, rv32::Timing::kMaxCycles}));
  }
  return list;
}

std::vector<Key> keys_of(Scenario& scenario) {
  using keys::choice;
  using keys::only_if;
  using keys::path;
  using keys::plain;
  using keys::unless_zero;
  DataSection& data = scenario.data;
  NetworkSection& network = scenario.network;
  TrainingSection& training = scenario.training;
  core::Hardware& accelerator = scenario.accelerator;
  PlatformSection& platform = scenario.platform;
  ControlSection& control = scenario.control;
  std::vector<Key> list = {
      path("data.train", data.train),
      path("data.test", data.test),
      plain("data.generator", data.generator),
      unless_zero("data.rows", data.rows, {5, table::kMaxRows}),
      unless_zero("data.noise", data.noise, {0, 1e6}),
      only_if(data.seed != 1, plain("data.seed", data.seed, {0, UINT32_MAX})),
      plain("data.inputs", data.inputs),
      plain("data.targets", data.targets),
      plain("data.categories", data.categories),
      only_if(data.classes, plain("data.classes", data.classes)),
      only_if(data.split != SplitRule::kAuto, choice("data.split", data.split, kSplitNames)),
      missing_key(data.missing),
      only_if(data.strays != OnStrays::kSkip, choice("data.strays", data.strays, {"skip", "keep"})),
      plain("data.grid", data.grid, {2, 1e6}),
      only_if(data.spacing != 1, plain("data.spacing", data.spacing, {1, 1e6})),
      plain("data.test_range", data.test_range),

      plain("series.enabled", scenario.series.enabled),
      lags_key("series.input_lags", scenario.series.input_lags, 0),
      lags_key("series.output_lags", scenario.series.output_lags, 1),
      plain("series.step", scenario.series.step),
      plain("series.test_inputs", scenario.series.test_inputs),
      plain("series.test_targets", scenario.series.test_targets),

      plain("network.overlays", network.overlays, {1, 65536}),
      unless_zero("network.cell_width", network.cell_width, {1, 256}),
      plain("network.levels", network.levels, {1, core::kMaxLevels}),
      range_key("network.range", network.range),
      range_key("network.output_range", network.output_range),
      plain("network.initial_value", network.initial_value),
      plain("network.wrap", network.wrap),
      plain("network.knee", network.knee, {0, table::kMaxMagnitude}),
      choice("network.quantiser", network.quantiser, {"uniform", "quantiles"}),
      thresholds_key(network.thresholds),
      offsets_key(network),
      choice("network.hash", network.hash, {"mixed", "polynomial", "remainder", "none"}),
      unless_zero("network.polynomial", network.polynomial, {1, 2.0 * core::kMaxWeights - 1}),
      plain("network.weights", network.weights, {1, core::kMaxWeights}),
      plain("network.weight_range", network.weight_range, {1, 65536}),
      choice("network.layout", network.layout, {"partitioned", "shared"}),
      choice("network.basis", network.basis,
             {"binary", "linear", "quadratic", "cubic", "gaussian"}),
      plain("network.continuous", network.continuous),
      plain("network.ideal_hash", network.ideal_hash),
      choice("network.variant", network.composition, kCompositionNames),
      unless_zero("network.resolutions", network.resolutions, {1, 8}),
      unless_zero("network.modules", network.modules, {1, cmac::kMaxNetworks * cmac::kMaxOutputs}),
      unless_zero("network.factor_inputs", network.factor_inputs, {1, 2}),
      unless_zero("network.recalls", network.recalls, {1, cmac::kMaxDitheredRecalls}),
      plain("network.tree", network.tree, {1, cmac::kMaxInputs}),

      choice("training.method", training.method, {"lms", "batch", "least_squares", "kernel"}),
      only_if(is_solved_directly(training.method),
              plain("training.ridge", training.ridge, {0, 1e6})),
      plain("training.rate", training.rate, {0, 2}),
      only_if(!control.active() || training.epochs == 0,
              plain("training.epochs", training.epochs, {0, 1e6})),
      choice("training.order", training.order, {"shuffled", "file", "serpentine", "gray"}),
      plain("training.smoothing", training.smoothing, {0, 1}),
      plain("training.momentum", training.momentum, {0, 0.999}),
      unless_zero("training.goal_rmse", training.goal_rmse, {0, 1e100}),
      plain("training.center", training.center),
      plain("training.seed", training.seed, {0, UINT32_MAX}),
      path("training.resume", training.resume),

      plant_key(control.plant),
      plain("control.sample_hz", control.sample_hz, {0.001, 1e7}),
      plain("control.trials", control.trials, {1, 1e5}),
      plain("control.change_after", control.change_after, {1, 1e5}),
      only_if(control.change_after < control.trials,
              plain("control.load", control.load, {-0.5, 1000})),
      plain("control.disturbance", control.disturbance, {0, 1}),
      plain("control.kp", control.kp, {0, 1e6}),
      plain("control.kd", control.kd, {0, 1e6}),
      plain("control.lead", control.lead, {0, cmac::ControlJob::kMaxLead}),
      plain("control.dead_zone", control.dead_zone, {0, 1}),
      plain("control.episodes", control.episodes, {1, 1e6}),
      plain("control.max_steps", control.max_steps, {1, 1e6}),
      plain("control.discount", control.discount, {0, 1}),
      plain("control.trace_decay", control.trace_decay, {0, 1}),
      plain("control.exploration", control.exploration, {0, 1}),

      plain("accelerator.lanes", accelerator.lanes, {1, 32}),
      plain("accelerator.banks", accelerator.banks, {1, 64}),
      plain("accelerator.weight_bits", accelerator.weight_bits, {8, 24}),
      plain("accelerator.weights", accelerator.weights, {1, core::kMaxWeights}),
      plain("accelerator.sram_latency", accelerator.sram_latency, {1, 4}),
      plain("accelerator.single_port", accelerator.single_port),
      plain("accelerator.command_depth", accelerator.command_depth, {1, 64}),
      plain("accelerator.result_depth", accelerator.result_depth, {1, 64}),
      plain("accelerator.stream", accelerator.stream),
      plain("accelerator.stream_words", accelerator.stream_words, {1, 16}),
      plain("accelerator.multiplier", accelerator.multiplier),
      plain("accelerator.counters", accelerator.counters),
      plain("accelerator.frozen", accelerator.frozen),
      plain("accelerator.inputs", accelerator.inputs, {1, cmac::kMaxInputs}),
      plain("accelerator.outputs", accelerator.outputs, {1, cmac::kMaxOutputs}),
      plain("accelerator.overlays", accelerator.overlays, {1, cmac::kMaxOverlays}),
      plain("accelerator.networks", accelerator.networks, {1, cmac::kMaxNetworks}),
      choice("accelerator.pipeline", accelerator.pipeline, {"short", "balanced", "deep"}),
      plain("accelerator.overlap_training", accelerator.overlap_training),
      choice("accelerator.bus", accelerator.bus, {"axi4-lite", "apb", "wishbone"}),
      plain("accelerator.dsp", accelerator.dsp),
      plain("accelerator.keep_weights", accelerator.keep_weights),

      choice("platform.cpu", platform.cpu, {"host", "rv32"}),
      choice("platform.transfer", platform.transfer, {"poll", "interrupt", "stream"}),
      plain("platform.clock_mhz", platform.clock_mhz, {0.001, 10000}),
      plain("platform.bus_wait_states", platform.bus_wait_states, {0, 1000}),
      plain("platform.stream_stall_percent", platform.stream_stall_percent, {0, 99}),
      only_if(std::isfinite(platform.deadline_us),
              plain("platform.deadline_us", platform.deadline_us, {0, 1e9})),

      plain("inspect.enabled", scenario.inspect.enabled),
      points_key(scenario.inspect.points),
  };
  for (size_t i = 0; i < accelerator.stages.size(); ++i) {
    const cmac::Block& block = cmac::kBlocks[i];
    const cmac::Parameter& range = cmac::parameter_of(block);
    list.push_back(plain((std::string("accelerator.stages.") + block.name).c_str(),
                         accelerator.stages[i], {1.0 * range.min, 1.0 * range.max}));
  }
  for (Key& key : list) {
    if (starts_with(key.name, "series.")) key.applies = scenario.series.enabled;
    if (starts_with(key.name, "inspect.")) key.applies = scenario.inspect.enabled;
    if (starts_with(key.name, "control."))
      key.applies &= control.active() && suits(key.name, control.controller);
  }
  for (Key& key : target_keys(scenario.target)) list.push_back(std::move(key));
  for (Key& key : rv32_keys(platform.rv32)) {
    key.applies &= platform.cpu == Cpu::kRv32;
    list.push_back(std::move(key));
  }
  return list;
}

}  // namespace

bool suits(const std::string& key, std::optional<Controller> controller) {
  if (!controller) return true;
  if (is_one_of(key, {"control.kp", "control.kd", "control.lead", "control.dead_zone",
                      "control.trials", "control.load", "control.change_after"}))
    return controller == Controller::kTracking;
  if (is_one_of(key, {"control.episodes", "control.discount", "control.trace_decay",
                      "control.exploration"}))
    return controller == Controller::kSarsa;
  return key != "control.max_steps" || controller != Controller::kTracking;
}

InputError wrong_value(const Override& setting, const char* wanted) {
  constexpr size_t kLongestShown = 60;
  const Json& value = setting.value;
  const std::string text = value.is_number_float()
                               ? fmt::to_string(value.get<double>())
                               : value.dump(-1, ' ', true, Json::error_handler_t::replace);
  return {setting.place,
          fmt::format("{} cannot be {}", printable(setting.key),
                      text.size() > kLongestShown ? "this" : text),
          fmt::format("Use {}", wanted)};
}

void set_scenario_key(Scenario& scenario, const Override& setting) try {
  keys::find(keys_of(scenario), setting.key, setting.place + ": there is",
             "docs/scenarios.md lists the keys.")
      .read(setting.value, setting.folder);
} catch (const WrongValue& wanted) {
  throw wrong_value(setting, wanted.what());
}

Json scenario_json(Scenario scenario, const std::function<bool(const std::string&)>& wanted) {
  Json sections = Json::object();
  for (const Key& key : keys_of(scenario)) {
    const size_t dot = key.name.find('.');
    Json value = (wanted ? wanted(key.name) : key.applies) ? key.write() : Json();
    if (!value.is_null()) sections[key.name.substr(0, dot)][key.name.substr(dot + 1)] = value;
  }
  return sections;
}

Overrides overrides_in(const Json& sections, const std::string& place) {
  Overrides overrides;
  for (const auto& section : sections.items()) {
    for (const auto& key : section.value().items()) {
      overrides.push_back({section.key() + "." + key.key(), key.value(), place});
    }
  }
  return overrides;
}

}  // namespace cmacsim
