#include "cmacsim/explore/bench.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>

#include "cmacsim/experiment/fit.hpp"
#include "cmacsim/experiment/online.hpp"
#include "cmacsim/experiment/study.hpp"
#include "cmacsim/explore/measure.hpp"
#include "cmacsim/network/methods.hpp"
#include "cmacsim/tuning/full_search.hpp"
#include "cmacsim/tuning/nearby_search.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

// Stands in for a file and line in messages, and is cut from them: a reason is the same anywhere.
constexpr const char* kNoPlace = "<point>";

struct Samples {
  explicit Samples(const Request& request)
      : data(checked(read_problem(request).data)), validation(*data) {}

  static std::shared_ptr<const Dataset> checked(std::shared_ptr<const Dataset> data) {
    if (data->train.size() >= Validation::kLeastRows) return data;
    throw InputError(
        "data.train",
        fmt::format("there are {} training rows, too few to validate on", data->train.size()),
        fmt::format("Give at least {}", Validation::kLeastRows));
  }

  std::shared_ptr<const Dataset> data;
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
Settings chosen_settings(const Request& given, const Scenario& resolved) {
  Settings usual = settings_of(given);
  Settings chosen;
  for (const auto& [key, value] : settings_of(resolved)) {
    const bool from_data =
        starts_with(key, "data.") || key == "network.range" || key == "network.wrap";
    if (from_data || given.has(key) || starts_with(key, "accelerator.") ||
        starts_with(key, "control."))
      continue;
    const bool is_searched = is_one_of(
        key, {"network.overlays", "network.weight_range", "training.rate", "training.epochs",
              "series.input_lags", "series.output_lags", "series.step"});
    if (is_searched || usual[key] != value) chosen[key] = value;
  }
  return chosen;
}

Request with_settings(const Request& request, const Json& settings) {
  return with_overrides(request, overrides_of(settings_from(settings), kNoPlace));
}

// A composite network at its usual settings, if those leave it well behind. The search for better
// ones is slow, and seldom makes up for so much.
std::optional<ScoredScenario> not_worth_tuning(const Request& given, const Samples& samples,
                                               double to_beat) {
  constexpr double kWellBehind = 1.15;
  if (std::isinf(to_beat) || traits_of(given.network.composition).is_tuned_as_plain) return {};
  ScoredScenario usual =
      scored(given, start_of(read_problem(given, samples.data)).scenario, samples.validation);
  if (usual.score.rmse < kWellBehind * to_beat) return {};
  return usual;
}

class Bench {
 public:
  explicit Bench(const Json& context) : rtl_dir_(context.at("rtl_dir").get<std::string>()) {
    base_.file = kNoPlace;
    base_ = with_overrides(base_, overrides_in(context.at("keys"), kNoPlace));
    if (context.at("sweeps_data") == false) samples_ = std::make_shared<Samples>(base_);
  }

  Json operator()(const Json& order) const {
    return or_the_reason([&] {
      const Request given = with_settings(base_, order.at("settings"));
      const auto samples = samples_ ? samples_ : std::make_shared<Samples>(given);
      const std::string task = order.at("task");
      if (task == "train") return train(order, given, *samples);
      if (task == "time") return time(order, given, *samples);
      return confirm(order, make_plan(read_problem(given, samples->data)));
    });
  }

 private:
  Json train(const Json& order, const Request& given, const Samples& samples) const {
    if (samples.data->stands_in) {
      return {{"chosen", settings_json(chosen_settings(
                             given, make_plan(read_problem(given, samples.data)).scenario))},
              {"figures", {{figure::kError, figure::kNoError}}}};
    }
    check_method(given, Backend::kTlm);
    refuse_if(given.training.epochs == 0, "training.epochs",
              "nothing would be learned; use at least 1");
    const auto resolved = [&](const Overrides& overrides) {
      std::vector<std::string> notes;
      return resolve(read_problem(with_overrides(given, overrides), samples.data), notes);
    };
    const CompositionTraits& traits = traits_of(given.network.composition);
    const double to_beat = order.value("to_beat", HUGE_VAL);
    ScoredScenario network;
    if (order.contains("similar") && given.network.levels.empty() &&
        (traits.is_tuned_as_plain || traits.is_rescaled)) {
      const Request similar = with_settings(base_, order["similar"]);
      const Json inherited = scenario_json(similar, [&](const std::string& key) {
        if (key == "network.weight_range" &&
            given.accelerator.weight_bits != similar.accelerator.weight_bits)
          return false;
        return !given.has(key) &&
               is_one_of(key, {"network.overlays", "network.levels", "network.knee",
                               "network.quantiser", "network.weight_range", "network.tree",
                               "training.rate", "training.epochs"});
      });
      network = adapt(given, resolved(overrides_in(inherited)), similar.network.width(),
                      order.at("turn"), to_beat, samples.validation);
    } else if (auto untuned = not_worth_tuning(given, samples, to_beat)) {
      network = std::move(*untuned);
    } else {
      // Scoring chooses a plain network's epochs anyway, so resolving need not search for them
      // alone.
      const bool only_epochs_left = given.has("network.overlays") &&
                                    !given.network.levels.empty() &&
                                    given.network.composition == cmac::Composition::kPlain;
      network =
          scored(given,
                 resolved(only_epochs_left ? Overrides{{"training.epochs", given.training.epochs}}
                                           : Overrides{}),
                 samples.validation);
    }
    Json figures = {{figure::kError, network.score.rmse}};
    if (samples.data->train.classes != 0) figures[figure::kErrorRate] = network.score.error_rate;
    return {
        {"chosen", settings_json(chosen_settings(given, with_category_levels(network.scenario)))},
        {"figures", figures}};
  }

  static Json time(const Json& order, const Request& given, const Samples& samples) {
    Json answers = Json::array();
    for (const Json& architecture : order.at("architectures")) {
      answers.push_back(or_the_reason([&] {
        return measure(make_plan(read_problem(with_settings(given, architecture), samples.data)));
      }));
    }
    return answers;
  }

  Json confirm(const Json& order, const Plan& plan) const {
    if (order["task"] == "synthesise") return synthesise_point(plan, rtl_dir_);
    if (order["task"] == "retime")
      return {
          {"figures", {{figure::kCycleError, cycle_error(plan, order.at("figures"), rtl_dir_)}}}};
    RunOptions trial{order["task"] == "run" ? Backend::kTlm : Backend::kBoth, rtl_dir_};
    trial.is_trial = true;
    const Results results =
        run_plan(plan.data->stands_in ? online_experiment() : fit_experiment(), plan, trial);
    Json answer = {{"figures", Json::object()}, {"failures", results.figures["failures"]}};
    for (const char* name : {figure::kTestError, figure::kTestAccuracy}) {
      if (const double value = results.figure(std::string("/accuracy/") + name); !std::isnan(value))
        answer["figures"][name] = value;
    }
    if (results.passed()) {
      answer["figures"][figure::kWorstOfAllRows] = results.figure("/latency/recall/max");
      answer["figures"][figure::kEndToEndOfAllRows] = results.figure("/latency/end_to_end/max");
    }
    return answer;
  }

  std::filesystem::path rtl_dir_;
  Request base_;
  std::shared_ptr<Samples> samples_;  // empty if each order says which rows it wants
};

}  // namespace

Json sweep_context(const Request& request, const std::filesystem::path& rtl_dir) {
  const auto& swept = request.explore.values;
  return {{"keys", request_json(request)},
          {"rtl_dir", rtl_dir.empty() ? "" : absolute(rtl_dir).string()},
          {"sweeps_data", std::any_of(swept.begin(), swept.end(),
                                      [](const auto& axis) { return decides_rows(axis.first); })}};
}

dispatch::Handler sweep_service(const Json& context) { return Bench(context); }

}  // namespace cmacsim::explore
