#include "cmacsim/verify/gathering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cmacsim/measure/results.hpp"
#include "cmacsim/verify/service.hpp"
#include "support/shell_word.hpp"

namespace cmacsim::verify {
namespace {

uint64_t sum_of(const Json& traffic, const char* figure) {
  uint64_t sum = 0;
  for (const Json& totals : traffic) sum += totals.at(figure).get<uint64_t>();
  return sum;
}

std::string failure_text(const Json& failure) {
  constexpr size_t kMostShown = 12;
  std::string text =
      fmt::format("FAIL on the build {}\n  {}\n", failure["build"].get<std::string>(),
                  failure["parameters"].get<std::string>());
  for (const std::string line : {failure["reason"], failure["first_mismatch"]}) {
    if (!line.empty()) text += fmt::format("  {}\n", line);
  }
  const Json& actions = failure["actions"];
  text += fmt::format("The case has {} of its {} actions.\n", actions.size(),
                      failure["actions_at_first"].get<uint64_t>());
  for (size_t index = 0; actions.size() <= kMostShown && index < actions.size(); ++index) {
    text += fmt::format("  {}: {}\n", actions[index]["number"].get<uint64_t>(),
                        actions[index]["name"].get<std::string>());
  }
  if (!failure["last_accesses"].empty()) text += "The model's last accesses up to there:\n";
  for (const std::string access : failure["last_accesses"]) text += fmt::format("  {}\n", access);
  return text + fmt::format("Replay it, with --trace for a waveform:\n  {}\n",
                            failure["replay"].get<std::string>());
}

}  // namespace

void Gathering::add(size_t index, const std::string& build, const Json& answer) {
  builds_[index] = {{"name", build},
                    {"parameters", answer.at("parameters")},
                    {"rtl_parameters", answer.at("rtl_parameters")},
                    {"operations", sum_of(answer.at("traffic"), "operations")},
                    {"cycles", sum_of(answer["traffic"], "cycles")}};
  for (const auto& [kind, totals] : answer["traffic"].items()) {
    for (const auto& [figure, count] : totals.items()) {
      Json& sum = traffic_[kind][figure];
      sum = count.get<uint64_t>() + (sum.is_null() ? 0 : sum.get<uint64_t>());
    }
  }
  for (size_t group = 0; group < bins_.size(); ++group) {
    for (size_t bin = 0; bin < bins_[group].size(); ++bin) {
      bins_[group][bin] += answer.at("bins").at(group).at(bin).get<uint64_t>();
    }
  }
  for (const Json& point : answer.at("code")) {
    code_[{point[0], point[1], point[2], point[3], point[4]}] |= point[5].get<bool>();
  }
  if (!answer.contains("failure")) return;
  failure_ = {{"build", build}, {"parameters", answer["parameters"]}};
  failure_.update(answer["failure"]);
  std::string replay = "cmacsim verify";
  if (build != kScenarioBuild) replay += " --build " + build;
  for (const std::string& word : replay_options_) replay += " " + shell_word(word);
  failure_["replay"] = replay + " --replay " + failure_["case"].get<std::string>();
}

Json Gathering::results() const {
  const auto failed = [&](const char* figure) {
    return has_failure() ? failure_[figure] : Json(0);
  };
  Json json = {{"format", kResultsFormat},
               {"verdict", has_failure() ? "fail" : "pass"},
               {"cosim",
                {{"operations", sum_of(traffic_, "operations")},
                 {"value_mismatches", failed("value_mismatches")},
                 {"cycle_mismatches", failed("cycle_mismatches")}}},
               {"verify", {{"seed", seed_}, {"traffic", traffic_}}},
               {"coverage", {{"functional", functional_json(bins_)}}}};
  for (const auto& entry : builds_) json["verify"]["builds"].push_back(entry.second);
  if (has_failure()) {
    json["verify"]["failure"] = failure_;
    json["cosim"]["first_mismatch"] =
        failure_[failure_["reason"] != "" ? "reason" : "first_mismatch"];
  }
  if (!code_.empty()) {
    const Json exclusions = read_exclusions();
    json["coverage"]["line"] = code_json(code_, false, exclusions);
    json["coverage"]["toggle"] = code_json(code_, true, exclusions);
  }
  return json;
}

std::string summary(const Json& results) {
  const Json& verify = results["verify"];
  if (verify.contains("failure")) return failure_text(verify["failure"]);
  const size_t builds = verify["builds"].size();
  std::string text =
      fmt::format("PASS: no mismatch in {} operations on {} build{}\n",
                  results["cosim"]["operations"].get<uint64_t>(), builds, builds == 1 ? "" : "s");
  const auto add_row = [&](const auto&... cells) {
    text += fmt::format("  {:<8}{:>8}{:>13}{:>12}{:>14}{:>14}\n", cells...);
  };
  add_row("traffic", "cases", "operations", "learning", "bus accesses", "cycles");
  for (const auto& item : verify["traffic"].items()) {
    const auto count = [&](const char* figure) { return item.value()[figure].get<uint64_t>(); };
    add_row(item.key(), count("cases"), count("operations"), count("learning"), count("accesses"),
            count("cycles"));
  }
  for (const auto& [kind, coverage] : results["coverage"].items()) {
    const uint64_t reached = coverage["reached"];
    const uint64_t total = coverage["total"];
    // Rounded down, so that only all of them read as 100%.
    text += fmt::format("  {} coverage: {} of {}, {:.1f}%\n", kind, reached, total,
                        std::floor(1000.0 * reached / total) / 10);
  }
  return text;
}

}  // namespace cmacsim::verify
