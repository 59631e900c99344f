#include "cmacsim/tuning/lag_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "cmacsim/tuning/full_search.hpp"
#include "cmacsim/tuning/validation.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

constexpr size_t kMostSearchedSteps = 4000;  // bounds the time, however long the record is
constexpr size_t kStepsPerLongestLag = 12;
constexpr double kCostPerInput = 0.01;
// Of lags that do equally well, the shorter win. Errors far under this share of the outputs' spread
// are all equally good.
constexpr double kCostPerDoubledLag = 0.01;
constexpr double kNegligibleError = 0.01;

// `count` lags, from `first` on and `stride` apart.
Lags comb(uint32_t first, uint32_t count, uint32_t stride) {
  std::vector<uint32_t> lags;
  for (uint32_t i = 0; i < count; ++i) lags.push_back(first + i * stride);
  return {lags};
}

std::vector<Lags> combs(uint32_t first, std::initializer_list<uint32_t> counts, size_t longest) {
  std::vector<Lags> all = {comb(first, 1, 1)};
  for (const uint32_t count : counts) {
    for (uint32_t stride = 1; first + (count - 1) * stride <= longest; stride *= 2) {
      all.push_back(comb(first, count, stride));
    }
  }
  return all;
}

Record opening_of(Record record) {
  for (auto* columns : {&record.inputs, &record.outputs}) {
    for (auto& column : *columns) column.resize(std::min(column.size(), kMostSearchedSteps));
  }
  return record;
}

struct LagChoice {
  Lags inputs;
  Lags outputs;
  bool step;

  bool operator<(const LagChoice& other) const {
    return std::tie(inputs, outputs, step) < std::tie(other.inputs, other.outputs, other.step);
  }
  SeriesSection in(SeriesSection series) const {
    series.input_lags = inputs;
    series.output_lags = outputs;
    series.step = step;
    return series;
  }
};

// That of the better of two coarse networks, unless the request has its own.
Score lag_score(const Request& request, const Record& record, const LagChoice& lags) {
  constexpr uint32_t kCoarseOverlays = 32;
  constexpr size_t kTrainingSteps = 32'000;
  const Lagging lagging(lags.in({}), record);
  Dataset data{{}, lagging.rows(record), {}};
  data.statistics = statistics_of(data.train);
  data.series = Series{{}, {}, lagging, lagging.outputs_before(record), {}};
  const Validation validation(data);
  Scenario scenario = fitted_to_inputs(request, data.statistics, nullptr);
  NetworkSection& network = scenario.network;
  network.composition = cmac::Composition::kPlain;
  request.fill("network.overlays", network.overlays, kCoarseOverlays);
  request.fill("training.rate", scenario.training.rate, Validation::kSeriesRate);
  scenario.training.epochs = 1 + kTrainingSteps / validation.held_out_rows();
  const bool is_free = network.levels.empty() && network.thresholds.empty();
  double least = INFINITY;
  for (uint32_t cells = 1; cells <= (is_free ? 2 : 1); ++cells) {
    if (is_free) network.levels.assign(lagging.taps.size(), cells * network.width());
    least = std::min(
        least, validation.score(untuned(request, scenario), Validation::Epochs::kCutShort).cost);
  }
  return {std::hypot(least, kNegligibleError) * (1 + kCostPerInput * lagging.taps.size() +
                                                 kCostPerDoubledLag * std::log2(lagging.longest))};
}

// Takes the best input lags, then output lags, and round again until neither improves. Lags that
// the network cannot take lose, and if all do, the run itself gives the reason.
void improve_lags(LocalSearch<LagChoice>& search, const LagChoice& start, bool inputs_free,
                  bool outputs_free, size_t longest) {
  const auto try_each = [&](Lags LagChoice::*lags, const std::vector<Lags>& candidates) {
    std::vector<LagChoice> points(candidates.size(), search.found() ? search.best() : start);
    for (size_t i = 0; i < points.size(); ++i) points[i].*lags = candidates[i];
    return search.try_all(points);
  };
  search.try_all({start});
  for (bool improved = true; improved;) {
    improved = inputs_free && try_each(&LagChoice::inputs, combs(1, {2, 4, 6}, longest));
    improved |= outputs_free && try_each(&LagChoice::outputs, combs(1, {2, 3, 4}, longest));
  }
  if (!inputs_free || !search.found()) return;
  Lags sooner = search.best().inputs;  // an input may also act within the same step
  for (uint32_t& lag : sooner.at(0)) --lag;
  try_each(&LagChoice::inputs, {sooner});
}

void check_lags_can_vary(const Scenario& scenario) {
  const NetworkSection& network = scenario.network;
  const std::pair<const char*, bool> ties[] = {
      {"training.resume", !scenario.training.resume.empty()},
      {"network.levels", network.levels.size() > 1},
      {"network.range", network.range.size() > 1},
      {"network.knee", network.knee.size() > 1},
      {"network.wrap", network.wrap.size() > 1},
      {"network.thresholds", network.thresholds.size() > 1},
      {"network.offsets", !network.steps.empty()}};
  for (const auto& [key, is_tied] : ties) {
    refuse_if(is_tied, key,
              "this fixes the network's inputs, so the lags cannot be chosen; give "
              "series.input_lags and series.output_lags");
  }
}

}  // namespace

SeriesSection choose_lags(const Request& request, const Columns* trained, const Record& train,
                          size_t test_steps, std::vector<std::string>& notes) {
  const SeriesSection& given = request.series;
  const bool inputs_free = !request.has("series.input_lags") && !train.inputs.empty();
  const bool outputs_free = !request.has("series.output_lags");
  const bool step_free = !request.has("series.step") && trained == nullptr;
  LagChoice best{given.input_lags, given.output_lags, given.step};
  if (train.inputs.empty()) request.fill("series.input_lags", best.inputs, Lags{});
  if (trained != nullptr)
    request.fill("series.step", best.step, ends_with(trained->target_name(0), "(k-1)"));
  if (!inputs_free && !outputs_free && !step_free) return best.in(given);
  if (inputs_free || outputs_free) check_lags_can_vary(request);
  const Record record = opening_of(train);
  if (record.steps() < 4 * Validation::kLeastRows) {
    notes.emplace_back("There are too few steps to validate on, so lags left out are [1].");
    return best.in(given);
  }
  const size_t longest = std::min(record.steps() / kStepsPerLongestLag, test_steps / 4);
  LagChoice start = best;
  double least = INFINITY;
  size_t trials = 0;
  for (const bool step : {false, true}) {
    if (!step_free && step != given.step) continue;
    LocalSearch<LagChoice> search(
        [&](const LagChoice& lags, double /*to_beat*/) { return lag_score(request, record, lags); },
        0);
    start.step = step;
    improve_lags(search, start, inputs_free, outputs_free, longest);
    trials += search.trials();
    if (search.best_score().cost < least) best = search.best();
    least = std::min(least, search.best_score().cost);
  }
  const auto text = [](const Lags& lags) {
    std::vector<std::string> lists;
    for (const auto& list : lags) lists.push_back(fmt::format("[{}]", fmt::join(list, ", ")));
    return lists.empty() ? "[]" : fmt::to_string(fmt::join(lists, " and "));
  };
  notes.push_back(fmt::format(
      "Chose input_lags = {}, output_lags = {}, step = {} (best of {} tried, by free runs over "
      "blocks of the training data).",
      text(best.inputs), text(best.outputs), best.step, trials));
  return best.in(given);
}

}  // namespace cmacsim
