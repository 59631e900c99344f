#include "cmacsim/verify/service.hpp"

#include "support/tool_runner.hpp"
#include "testbench/random/dice.hpp"
#include "testbench/random/random_design.hpp"
#include "testbench/random/random_software.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"
#include "testbench/verification/builds.hpp"
#include "testbench/verification/case_name.hpp"
#include "testbench/verification/regression.hpp"

namespace cmacsim::verify {
namespace {

core::Design design_from(const Json& json) {
  core::Design design;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    design.build.*parameter.member = json.at("parameters").at(parameter.name);
  }
  for (const Json& each : json.at("networks")) {
    core::Descriptor& network = design.networks.emplace_back();
    network.layout = design.build.shared ? core::Layout::kShared : core::Layout::kPartitioned;
    size_t index = 0;
    cmac::for_each_register(network.registers, 0, cmac::kMaxInputs, [&](uint32_t, uint32_t& value) {
      value = each.at("registers").at(index++);
    });
    each.at("offsets").get_to(network.offsets);
    each.at("thresholds").get_to(network.thresholds);
    each.at("bump").get_to(network.bump);
  }
  return design;
}

testbench::RegressionPlan plan_from(const Json& context, const Json& request) {
  // Each build gets other cases, whichever builds run beside it.
  uint64_t seed = context.at("seed");
  for (const char letter : request.at("build").get<std::string>()) {
    seed = testbench::Dice(seed).next() + letter;
  }
  return {seed,
          context.at("actions"),
          request.at("operations"),
          testbench::named_case(context.at("replay")),
          context.at("coverage"),
          context.at("shrink"),
          context.at("rtl_dir").get<std::string>(),
          context.at("waveform").get<std::string>()};
}

Json failure_json(const testbench::FailedCase& failed) {
  const testbench::Comparison& comparison = failed.simulation.comparison.value();
  Json actions = Json::array();
  for (const uint64_t number : failed.stimulus.action_numbers()) {
    actions.push_back({{"number", number},
                       {"name", testbench::RandomSoftware::action_name(failed.stimulus, number)}});
  }
  return {{"case", testbench::case_name(failed.stimulus)},
          {"reason", failed.simulation.failure},
          {"first_mismatch", comparison.first_mismatch},
          {"value_mismatches", comparison.value_mismatches},
          {"cycle_mismatches", comparison.cycle_mismatches},
          {"actions_at_first", failed.actions_at_first},
          {"actions", actions},
          {"last_accesses", failed.last_accesses}};
}

Json answer_json(const core::Design& design, const testbench::RegressionResult& result) {
  Json answer = {{"parameters", testbench::describe_build(design.build)}, {"bins", result.bins}};
  for (const auto& [name, value] : testbench::rtl_parameters(design))
    answer["rtl_parameters"][name] = value;
  for (size_t kind = 0; kind < result.traffic.size(); ++kind) {
    const testbench::TrafficTotals& totals = result.traffic[kind];
    answer["traffic"][testbench::kTrafficNames[kind]] = {{"cases", totals.cases},
                                                         {"operations", totals.operations},
                                                         {"learning", totals.learning},
                                                         {"accesses", totals.accesses},
                                                         {"cycles", totals.cycles}};
  }
  Json& code = answer["code"] = Json::array();
  for (const auto& [point, reached] : result.code) {
    code.push_back({point.file, point.line, point.column, point.is_toggle, point.name, reached});
  }
  if (result.failure) answer["failure"] = failure_json(*result.failure);
  return answer;
}

}  // namespace

Json design_json(const core::Design& design) {
  Json json;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    json["parameters"][parameter.name] = design.build.*parameter.member;
  }
  for (const core::Descriptor& network : design.networks) {
    std::vector<uint32_t> registers;
    cmac::for_each_register(network.registers, 0, cmac::kMaxInputs,
                            [&](uint32_t, uint32_t value) { registers.push_back(value); });
    json["networks"].push_back({{"registers", registers},
                                {"offsets", network.offsets},
                                {"thresholds", network.thresholds},
                                {"bump", network.bump}});
  }
  return json;
}

dispatch::Handler regression_service(const Json& context) {
  return [context](const Json& request) {
    const core::Design design = request.at("build") == kScenarioBuild
                                    ? design_from(context.at("design"))
                                    : testbench::named_build(request.at("build")).value();
    testbench::RegressionPlan plan = plan_from(context, request);
    const ScratchFolder rtl_copy;
    if (context.contains("rtl_sources")) {
      plan.rtl_dir = rtl_copy.path();
      for (const auto& [name, text] : context["rtl_sources"].items()) {
        testbench::write_sources({{name, text}}, plan.rtl_dir);
      }
    }
    return answer_json(design, testbench::run_regression(design, plan));
  };
}

}  // namespace cmacsim::verify
