#include "cmacsim/scenario/request.hpp"

#include <fmt/ranges.h>

#include "cmacsim/scenario/key_types.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// The key is "expect.", a figure's name, and ".min" or ".max".
void set_bound(Request& request, const Override& setting) {
  const size_t first_dot = setting.key.find('.');
  const size_t last_dot = setting.key.rfind('.');
  const std::string side = setting.key.substr(last_dot + 1);
  if (last_dot == first_dot || (side != "min" && side != "max")) {
    throw keys::WrongValue("bounds, as in \"accuracy.test_rmse\" = { min = 0, max = 0.02 }");
  }
  Bounds& bounds = request.expect[setting.key.substr(first_dot + 1, last_dot - first_dot - 1)];
  keys::read(setting.value, side == "min" ? bounds.min : bounds.max, {});
  if (bounds.min && bounds.max && *bounds.min > *bounds.max) {
    throw keys::WrongValue("a min that is not above the max");
  }
  request.places[setting.key.substr(0, last_dot)] = setting.place;
}

void apply(Request& request, const Override& setting) try {
  if (setting.value.is_object()) {
    for (const auto& member : setting.value.items()) {
      apply(request,
            {setting.key + "." + member.key(), member.value(), setting.place, setting.folder});
    }
    return;
  }
  request.written.push_back(setting);
  if (starts_with(setting.key, "expect.")) return set_bound(request, setting);
  if (!request.study.set(setting) && !request.explore.set(setting)) {
    set_scenario_key(request, setting);
  }
  request.places[setting.key] = setting.place;
} catch (const keys::WrongValue& wanted) {
  throw wrong_value(setting, wanted.what());
}

// What a designer would set for the part. Weights are kept as in an export, so that the design
// which is placed is the one that is exported.
void suit_target(Request& request) {
  const Device* device = request.target.chosen();
  const Resources part = device != nullptr ? device->capacity : Resources{};
  core::Hardware& hardware = request.accelerator;
  const uint64_t bits = uint64_t{request.network.weights} * hardware.weight_bits;
  request.fill("accelerator.dsp", hardware.dsp, part.dsp_blocks != 0);
  request.fill("accelerator.single_port", hardware.single_port,
               part.single_port_rams != 0 && bits > part.ram_blocks * device->ram_block_bits);
  request.fill("accelerator.keep_weights", hardware.keep_weights,
               device != nullptr ? std::optional(true) : std::nullopt);
}

}  // namespace

std::string Request::first_key_of(const std::string& start) const {
  const auto first = places.lower_bound(start);
  return first != places.end() && starts_with(first->first, start) ? first->first : "";
}

Request with_overrides(Request request, const Overrides& overrides) {
  for (const Override& setting : overrides) apply(request, setting);
  request.fill("series.enabled", request.series.enabled, !request.first_key_of("series.").empty());
  request.fill("inspect.enabled", request.inspect.enabled, !request.inspect.points.empty());
  suit_target(request);
  return request;
}

Request without(const Request& request, const std::vector<std::string>& starts) {
  Overrides kept;
  for (const Override& setting : request.written) {
    const auto drops = [&](const std::string& start) { return starts_with(setting.key, start); };
    if (std::none_of(starts.begin(), starts.end(), drops)) kept.push_back(setting);
  }
  Request bare;
  bare.file = request.file;
  return with_overrides(std::move(bare), kept);
}

std::string choices_made(const Request& request, const Scenario& chosen,
                         const std::vector<std::string>& keys) {
  std::vector<std::string> choices;
  for (const std::string& key : keys) {
    const auto is_it = [&](const std::string& name) { return name == key && !request.has(key); };
    for (const Override& choice : overrides_in(scenario_json(chosen, is_it))) {
      const Json& value = choice.value;
      const std::string text =
          value.is_array() ? fmt::format("[{}]", fmt::join(value.get<std::vector<double>>(), ", "))
          : value.is_number() ? fmt::to_string(value.get<double>())
                              : value.dump();
      choices.push_back(key.substr(key.find('.') + 1) + " = " + text);
    }
  }
  return fmt::to_string(fmt::join(choices, ", "));
}

Json request_json(const Request& request) {
  return scenario_json(request, [&](const std::string& key) { return request.has(key); });
}

}  // namespace cmacsim
