#include "cmacsim/measure/results.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>

namespace cmacsim {
namespace {

Json build_json(const cmac::Build& build) {
  Json json;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    json[boost::to_lower_copy(std::string(parameter.name))] = build.*parameter.member;
  }
  return json;
}

}  // namespace

Results::Results(const Plan& plan, const RunOptions& options) : network(plan.network) {
  const core::Descriptor& first = network.parts[0].descriptor;
  const auto for_each_target = [&](uint64_t words) {
    return (words - 1) / network.scales.size() + 1;
  };
  const uint64_t words = for_each_target(network.weight_count());
  figures = {
      {"format", kResultsFormat},
      {"verdict", "pass"},
      {"backend", kBackendNames[static_cast<size_t>(options.backend)]},
      {"failures", Json::array()},
      {"notes", plan.notes},
      {"expectations", Json::array()},
      {"effective",
       {{"rate", core::effective_rate(first)}, {"smoothing", core::effective_smoothing(first)}}},
      {"memory", {{"usable_words", words}, {"physical_words", words}}},
      {"scenario", scenario_json(plan.scenario)}};
  network.weights.clear();
  if (options.backend == Backend::kReference) return;
  design = network.design(plan.scenario.accelerator);
  const uint64_t built = design.physical_words();
  figures["memory"]["physical_words"] =
      network.is_composite() ? for_each_target(built * design.build.outputs) : built;
  figures["memory"]["kib"] = design.kib();
  figures["build"] = build_json(design.build);
}

FigureNames plan_figures(const Request& request, Backend backend) {
  FigureNames names;
  declare(names, {"format", "effective.{rate,smoothing}", "memory.{usable_words,physical_words}"});
  Json json = {{"scenario", scenario_json(request)}};
  if (backend != Backend::kReference) json.update({{"build", build_json({})}, {"memory.kib", 0}});
  for (const auto& [name, value] : figures_in(json)) names.insert(name);
  return names;
}

void declare(FigureNames& names, std::initializer_list<std::string> patterns) {
  for (const std::string& pattern : patterns) {
    const size_t open = pattern.find('{');
    if (open == std::string::npos) {
      names.insert(pattern);
      continue;
    }
    const size_t close = pattern.find('}');
    std::vector<std::string> choices;
    boost::split(choices, pattern.substr(open + 1, close - open - 1),
                 [](char c) { return c == ','; });
    for (const std::string& choice : choices)
      declare(names, {std::string(pattern).replace(open, close - open + 1, choice)});
  }
}

std::map<std::string, double> figures_in(const Json& json) {
  std::map<std::string, double> figures;
  for (const auto& member : json.items()) {
    if (member.value().is_number()) figures[member.key()] = member.value().get<double>();
    if (!member.value().is_object()) continue;
    for (const auto& [name, value] : figures_in(member.value()))
      figures[member.key() + "." + name] = value;
  }
  return figures;
}

}  // namespace cmacsim
