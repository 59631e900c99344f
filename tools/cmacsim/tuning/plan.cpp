#include "cmacsim/tuning/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cmacsim/data/load.hpp"
#include "cmacsim/network/composer.hpp"
#include "cmacsim/network/methods.hpp"
#include "cmacsim/tuning/full_search.hpp"
#include "cmacsim/tuning/lag_search.hpp"
#include "cmacsim/tuning/nearby_search.hpp"
#include "cmacsim/tuning/online_plan.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

std::vector<std::string> column_keys(const Columns& columns, const std::vector<size_t>& chosen) {
  std::vector<std::string> keys(chosen.size());
  std::transform(chosen.begin(), chosen.end(), keys.begin(),
                 [&](size_t column) { return columns.key_of(column); });
  return keys;
}

// Resumed weights keep their scales, so rows from somewhere else cannot be learned.
void check_resumed_scales(const Network& network, const Dataset& data) {
  const auto refuse = [](const std::string& name, const char* what, double low, double high) {
    throw core::SettingError(
        "training.resume",
        fmt::format(
            "{} is mostly outside what these weights {}, {:.4g} to {:.4g}; check its units, "
            "or train anew without training.resume",
            in_quotes(name), what, low, high));
  };
  const Rows& rows = data.train;
  const std::vector<uint64_t> clamped = network.count_clamped(network.input_codes(rows));
  for (size_t i = 0; i < clamped.size(); ++i) {
    if (2 * clamped[i] <= rows.size()) continue;
    refuse(data.columns.input_name(i), "can tell apart", network.ranges[i].low,
           network.ranges[i].high);
  }
  for (size_t i = 0; i < rows.target_count; ++i) {
    const auto [center, unit] = network.scales[i];
    const double reach =
        std::ldexp(unit * network.parts[0].settings.overlays, network.weight_bits - 1);
    size_t beyond = 0;
    for (size_t row = 0; row < rows.size(); ++row)
      beyond += std::abs(rows.target(row, i) - center) > reach;
    if (2 * beyond > rows.size())
      refuse(data.columns.output_name(i), "can answer", center - reach, center + reach);
  }
}

void note_ranges(const Request& request, const NetworkSection& network, const Columns& columns,
                 std::vector<std::string>& notes) {
  const std::vector<core::InputRange>& given = request.network.range;
  std::vector<std::string> chosen;
  for (size_t i = 0; i < network.range.size(); ++i) {
    if (network.is_category(i)) continue;
    if (!given.empty() && given[i % given.size()].low < given[i % given.size()].high) continue;
    chosen.push_back(fmt::format("{} {:g} to {:g}", in_quotes(columns.input_name(i)),
                                 network.range[i].low, network.range[i].high));
  }
  if (!chosen.empty())
    notes.push_back(fmt::format("Ranges from the training rows: {}.", fmt::join(chosen, ", ")));
}

// The best on a fifth of the training rows, or of a sample of them.
double chosen_ridge(Scenario scenario, const Dataset& data) {
  if (data.train.size() < Validation::kLeastRows) return scenario.training.ridge;
  const size_t most_rows = scenario.training.method == Method::kKernel ? 2000 : 5000;
  const Fold fold = std::move(folds_of(data.train, data.split.in_blocks, 1, most_rows)[0]);
  const Network network = compose(scenario, data.statistics);
  double best_ridge = 0;
  double best_error = INFINITY;
  for (const double ridge : {1.0, 0.3, 0.1, 0.03, 0.01, 1e-3, 1e-4}) {
    scenario.training.ridge = ridge;
    const auto learner = reference_learner(network, scenario);
    Trainer(fold.train, network.input_codes(fold.train), scenario.training).run_epoch(*learner);
    const double error =
        rmse(learner->predict(network.input_codes(fold.held_out), &fold.held_out), fold.held_out)
            .overall;
    if (error >= best_error) break;
    best_ridge = ridge;
    best_error = error;
  }
  return best_ridge;
}

// The search for overlays and levels trains by LMS, whatever the method.
Scenario resolve_other_method(const Request& request, Scenario scenario, const Dataset& data,
                              std::vector<std::string>& notes, const Progress& progress) {
  constexpr uint32_t kUsualBatchEpochs = 200;
  check_method(request, Backend::kReference);
  check_method_size(scenario, data.train);
  const Request as_lms = with_overrides(request, {{"training.rate", 0.25}, {"training.epochs", 8}});
  scenario.training = as_lms.training;
  scenario.training.center &= data.train.classes == 0;
  scenario = tune(as_lms, scenario, data, notes, progress);
  check_method_size(scenario, data.train);
  TrainingSection& training = scenario.training;
  if (training.method == Method::kBatch) {
    const bool center = std::exchange(training, request.training).center;
    training.center = center;
    request.fill("training.epochs", training.epochs, kUsualBatchEpochs);
    if (request.has("training.rate")) return scenario;
    training.rate = batch_rate_limit(compose(scenario, data.statistics), scenario, data.train) / 2;
    notes.push_back(fmt::format("Batch updating: {} epochs at rate {:.4g}, half its limit.",
                                training.epochs, training.rate));
    return scenario;
  }
  training.epochs = 1;
  if (request.has("training.ridge")) return scenario;
  training.ridge = chosen_ridge(scenario, data);
  notes.push_back(fmt::format("Solved in one pass, with ridge = {} chosen on the training data.",
                              training.ridge));
  return scenario;
}

}  // namespace

Problem read_problem(const Request& request, std::shared_ptr<const Dataset> same_rows) {
  Problem problem{request, std::move(same_rows), {}};
  try {
    if (request.control.active() || (!request.has_table() && !request.network.output_range.empty()))
      check_online_keys(request);
    if (!request.training.resume.empty()) {
      problem.resumed = std::make_shared<SavedNetwork>(read_weights_file(request.training.resume));
      problem.request = resuming(request, *problem.resumed);
    }
    if (problem.data) return problem;
    const Columns* trained = problem.resumed ? &problem.resumed->columns : nullptr;
    problem.data = std::make_shared<Dataset>(load_dataset(
        problem.request, trained, [&](const Record& train, size_t test_steps, auto& notes) {
          return choose_lags(problem.request, trained, train, test_steps, notes);
        }));
    return problem;
  } catch (const core::SettingError& error) {
    throw problem.request.locate(error);
  }
}

Start start_of(const Problem& problem) {
  const Request& request = problem.request;
  const Dataset& data = *problem.data;
  Scenario fitted = fitted_to_inputs(request, data.statistics, &data.columns);
  const Columns& columns = data.series ? data.series->columns : data.columns;
  if (data.series) fitted.series = data.series->settings;
  fitted.data.inputs = column_keys(columns, columns.inputs);
  fitted.data.targets = column_keys(columns, columns.targets);
  fitted.accelerator.stream |= request.platform.transfer == cmac::Transfer::kStream;
  if (data.train.classes != 0) {
    refuse_if(request.has("training.center") && request.training.center, "training.center",
              "a class is read from outputs that start at 0; leave this out");
    fitted.training.center = false;
  }
  return start_for(request, fitted, data);
}

Scenario resolve(const Problem& problem, std::vector<std::string>& notes,
                 const Progress& progress) try {
  const Request& request = problem.request;
  const Dataset& data = *problem.data;
  if (!request.has_table())
    return resolve_online(request, fitted_to_inputs(request, data.statistics, &data.columns), data);
  Start start = start_of(problem);
  note_ranges(request, start.scenario.network, data.columns, notes);
  if (request.training.method != Method::kLms)
    return with_category_levels(
        resolve_other_method(request, start.scenario, data, notes, progress));

  const CompositionTraits& traits = traits_of(request.network.composition);
  if (traits.is_tuned_as_plain) {
    std::vector<std::string> outdated;
    start.scenario =
        tune(request, start.scenario, data, traits.is_rescaled ? outdated : notes, progress);
    uint32_t& epochs = start.scenario.training.epochs;
    request.fill("training.epochs", epochs, epochs * start.stages);
  }
  return with_category_levels(traits.is_rescaled ? rescale(request, start, data, notes, progress)
                                                 : start.scenario);
} catch (const core::SettingError& error) {
  throw problem.request.locate(error);
}

Plan make_plan(const Problem& problem, const Progress& progress) try {
  const Dataset& data = *problem.data;
  Plan plan{problem, {}, {}, data.notes};
  const Scenario& scenario = plan.scenario = resolve(problem, plan.notes, progress);
  plan.network = scheduled(problem.resumed ? resumed_network(scenario, *problem.resumed)
                                           : compose(scenario, data.statistics),
                           scenario.training, data.train.size());
  if (!problem.resumed) return plan;
  if (scenario.training.epochs != 0 && !data.stands_in) check_resumed_scales(plan.network, data);
  plan.notes.push_back(
      fmt::format("Went on from the network in {}.", scenario.training.resume.string()));
  return plan;
} catch (const core::SettingError& error) {
  throw problem.request.locate(error);
}

void check_accelerator(const Request& request) try {
  Scenario least;
  least.network.overlays = 1;
  least.network.levels = {1};
  least.network.layout = request.network.layout;
  core::Hardware hardware = request.accelerator;
  hardware.weights.reset();  // only the real network can tell how many it needs
  const RowStatistics statistics = statistics_of({1, 1, {0, 1}, {0, 1}});
  compose(fitted_to_inputs(least, statistics, nullptr), statistics).design(hardware);
} catch (const core::SettingError& error) {
  throw request.locate(error);
}

}  // namespace cmacsim
