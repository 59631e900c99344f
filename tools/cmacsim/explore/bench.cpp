#include "cmacsim/explore/bench.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <nlohmann/json.hpp>

#include "cmacsim/estimator.hpp"
#include "cmacsim/explore/adapt.hpp"
#include "cmacsim/explore/keys.hpp"
#include "cmacsim/explore/measure.hpp"
#include "cmacsim/methods.hpp"
#include "cmacsim/resolve.hpp"
#include "cmacsim/synthesis_json.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

// Stands in for a file and line in messages, and is cut from them: a reason is the same anywhere.
constexpr const char* kNoPlace = "<point>";

struct Samples {
  explicit Samples(const Scenario& scenario)
      : data(checked(load_dataset(scenario))),
        statistics(data.train),
        validation(data, statistics) {}

  static Dataset checked(Dataset data) {
    if (data.train.size() >= Validation::kLeastRows) return data;
    throw InputError(
        "data.train",
        fmt::format("there are {} training rows, too few to validate on", data.train.size()),
        fmt::format("Give at least {}", Validation::kLeastRows));
  }

  Dataset data;
  RowStatistics statistics;
  Validation validation;
};

Json or_the_reason(const std::function<Json()>& work) {
  try {
    return work();
  } catch (const core::SettingError& error) {
    return {{"impossible", fmt::format("{}: {}.", error.key(), error.what())}};
  } catch (const InputError& error) {
    const std::string place = fmt::format("{}: ", kNoPlace);
    return {{"impossible", boost::erase_first_copy(std::string(error.what()), place)}};
  } catch (const std::runtime_error& error) {
    return {{"crashed", error.what()}};
  }
}

// What resolving added, apart from what `cmacsim run` finds in the data without a search.
Settings chosen_settings(const Scenario& given, const Scenario& resolved) {
  const Settings before = settings_of(given);
  Settings chosen;
  for (const auto& [key, value] : settings_of(resolved)) {
    const bool from_data =
        starts_with(key, "data.") || key == "network.range" || key == "network.wrap";
    if (from_data || given.has(key) || starts_with(key, "accelerator.")) continue;
    if (before.count(key) == 0 || before.at(key) != value) chosen[key] = value;
  }
  return chosen;
}

void check_trainable(const Scenario& scenario) {
  check_method(scenario, Backend::kTlm);
  if (scenario.training.epochs == 0U) {
    throw core::SettingError("training.epochs", "nothing would be learned; use at least 1");
  }
}

Json synthesise(const core::Design& design) {
  const Synthesis synthesis = synthesise_like_estimate(design);
  Figures figures = {{figure::kSynthesisCells, synthesis.logic_cells},
                     {figure::kSynthesisRamBlocks, synthesis.ram_blocks}};
  if (synthesis.fmax_mhz) figures[figure::kSynthesisFmax] = *synthesis.fmax_mhz;
  return {{"figures", figures}, {"synthesis", synthesis_json(synthesis)}};
}

class Bench {
 public:
  explicit Bench(const Json& context) {
    base_.file = kNoPlace;
    for (const auto& key : context.at("keys").items()) {
      set_key(base_, key.key(), key.value(), {kNoPlace, {}});
    }
    if (context.at("sweeps_data") == false) samples_ = std::make_shared<Samples>(base_);
  }

  Json operator()(const Json& request) const {
    return or_the_reason([&] {
      const Scenario given = scenario(request.at("settings"));
      const auto samples = samples_ ? samples_ : std::make_shared<Samples>(given);
      const std::string task = request.at("task");
      if (task == "train") return train(request, given, *samples);
      if (task == "time") return time(request, given, *samples);
      return confirm(request, resolve(given, samples->data), *samples);
    });
  }

 private:
  Scenario scenario(const Json& settings) const {
    return with_settings(base_, settings_from(settings), kNoPlace);
  }

  Json train(const Json& request, const Scenario& given, const Samples& samples) const {
    check_trainable(given);
    ScoredNetwork network;
    if (request.contains("similar") && given.network.levels.empty() &&
        given.network.variant != cmac::Variant::kMsCmac) {  // whose grid decides its levels
      network = adapt(given, scenario(request["similar"]), request.at("turn"), samples.data,
                      samples.validation);
    } else {
      // Scoring chooses the epochs anyway, so resolving need not search for them alone.
      Scenario filled = given;
      if (given.network.overlays && !given.network.levels.empty() &&
          given.network.variant == cmac::Variant::kPlain) {
        filled.training.epochs = given.training.epochs.value_or(1);
      }
      network = scored(resolve(filled, samples.data), !given.training.epochs, samples.validation);
    }
    return {{"chosen", settings_json(chosen_settings(given, network.resolved))},
            {"figures", {{figure::kError, network.score.rmse}}}};
  }

  static Json time(const Json& request, Scenario given, const Samples& samples) {
    given.network.range = resolve(given, samples.data).network.range;  // found once for all
    Json answers = Json::array();
    for (const Json& architecture : request.at("architectures")) {
      answers.push_back(or_the_reason([&]() -> Json {
        const Scenario resolved =
            resolve(with_settings(given, settings_from(architecture), kNoPlace), samples.data);
        return {{"figures", Candidate(resolved, samples.data.train, samples.statistics).measure()}};
      }));
    }
    return answers;
  }

  static Json confirm(const Json& request, const Scenario& resolved, const Samples& samples) {
    const Candidate candidate(resolved, samples.data.train, samples.statistics);
    if (request["task"] == "synthesise") return synthesise(candidate.design());
    if (request["task"] == "retime") {
      return {{"figures", {{figure::kCycleError, candidate.cycle_error(request.at("figures"))}}}};
    }
    RunOptions options;
    options.with_reference = options.with_curve = options.judges_fit = false;
    if (request["task"] == "run") options.backend = Backend::kTlm;
    const Results results = evaluate(resolved, samples.data, options);
    Json answer = {{"figures", Json::object()}, {"failures", results.failures}};
    if (results.fit) answer["figures"][figure::kTestError] = results.fit->test.overall;
    if (results.timing && results.failures.empty()) {
      answer["figures"][figure::kWorstOfAllRows] =
          recall_latency(resolved, *results.timing).rbegin()->first;
    }
    return answer;
  }

  Scenario base_;
  std::shared_ptr<Samples> samples_;  // empty if each request says which rows it wants
};

}  // namespace

Json sweep_context(const Scenario& scenario) {
  Settings given;
  for (const auto& [key, value] : settings_of(scenario)) {
    if (scenario.has(key) || key == "data.train") given[key] = value;
  }
  Settings swept;
  for (const auto& [key, values] : scenario.explore.values) swept[key];
  return {{"keys", settings_json(given)}, {"sweeps_data", !data_settings(swept).empty()}};
}

dispatch::Handler sweep_service(const Json& context) { return Bench(context); }

}  // namespace cmacsim::explore
