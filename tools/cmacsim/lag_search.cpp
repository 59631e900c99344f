#include "cmacsim/lag_search.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <future>
#include <map>

#include "cmacsim/resolve.hpp"
#include "cmacsim/validation.hpp"
#include "cmacsim/weights_file.hpp"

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

// Takes the best input lags, then output lags, and round again until neither improves.
class LagSearch {
 public:
  LagSearch(const Scenario& scenario, const Record& train, size_t longest)
      : scenario_(scenario), record_(opening_of(train)), longest_(longest) {}

  SeriesSection run(const SeriesSection& start) {
    const SeriesSection& given = scenario_.series;
    const bool input_lags_free = !given.input_lags && !record_.inputs.empty();
    SeriesSection best = start;
    for (const bool step : {false, true}) {
      if (given.step.value_or(step) != step) continue;
      SeriesSection series = start;
      series.step = step;
      for (bool improved = true; improved;) {
        improved = input_lags_free &&
                   improve(series, &SeriesSection::input_lags, combs(1, {2, 4, 6}, longest_));
        improved |= !given.output_lags &&
                    improve(series, &SeriesSection::output_lags, combs(1, {2, 3, 4}, longest_));
      }
      if (input_lags_free) {
        // An input may also act within the same step.
        Lags sooner = series.input_lags.value_or(Lags{});
        for (uint32_t& lag : sooner.at(0)) --lag;
        improve(series, &SeriesSection::input_lags, {sooner});
      }
      if (cost(series) < cost(best)) best = series;
    }
    return best;
  }

  size_t trials() const { return costs_.size(); }

 private:
  using Key = std::tuple<std::optional<Lags>, std::optional<Lags>, std::optional<bool>>;

  bool improve(SeriesSection& series, std::optional<Lags> SeriesSection::*lags,
               const std::vector<Lags>& candidates) {
    bool improved = false;
    for (const Lags& candidate : candidates) {
      SeriesSection trial = series;
      trial.*lags = candidate;
      if (cost(trial) >= cost(series)) continue;
      series = trial;
      improved = true;
    }
    return improved;
  }

  double cost(const SeriesSection& series) {
    const auto [entry, is_new] =
        costs_.emplace(Key{series.input_lags, series.output_lags, series.step}, INFINITY);
    try {
      if (is_new) entry->second = measure(series);
    } catch (const core::SettingError&) {
      // Lags that the network cannot take lose. If all do, the run itself gives the reason.
      return INFINITY;
    }
    return entry->second;
  }

  // That of the better of two coarse networks, unless the scenario has its own.
  double measure(const SeriesSection& series) const {
    constexpr uint32_t kOverlays = 32;
    constexpr size_t kTrainingSteps = 32'000;
    const Lagging lagging(series, record_);
    const Rows rows = lagging.rows(record_);
    const RowStatistics statistics(rows);
    const Validation validation(rows, statistics, lagging, lagging.outputs_before(record_));
    const auto cost_with = [&](uint32_t cells) {
      Scenario scenario = scenario_;
      NetworkSection& network = scenario.network;
      network.overlays = network.overlays.value_or(kOverlays);
      if (network.levels.empty() && network.thresholds.empty()) {
        network.levels = {cells * network.cell_width.value_or(*network.overlays)};
      }
      scenario.training.rate = scenario.training.rate.value_or(Validation::kSeriesRate);
      scenario.training.epochs = 1 + kTrainingSteps / validation.held_out_rows();
      return validation.score(with_usual_settings(scenario, rows)).cost;
    };
    std::future<double> finer = std::async(std::launch::async, cost_with, 2);
    const double coarser = cost_with(1);
    return std::hypot(std::min(coarser, finer.get()), kNegligibleError) *
           (1 + kCostPerInput * lagging.taps.size() +
            kCostPerDoubledLag * std::log2(lagging.longest));
  }

  const Scenario& scenario_;
  Record record_;
  size_t longest_;
  std::map<Key, double> costs_;
};

void check_lags_can_vary(const Scenario& scenario) {
  const NetworkSection& network = scenario.network;
  const std::pair<const char*, bool> ties[] = {
      {"training.resume", scenario.resumed != nullptr},
      {"network.levels", network.levels.size() > 1},
      {"network.range", network.range.size() > 1},
      {"network.knee", network.knee.size() > 1},
      {"network.wrap", network.wrap.size() > 1},
      {"network.thresholds", network.thresholds.size() > 1},
      {"network.offsets", !network.steps.empty()}};
  for (const auto& [key, is_tied] : ties) {
    if (!is_tied) continue;
    throw core::SettingError(key,
                             "this fixes the network's inputs, so the lags cannot be chosen; give "
                             "series.input_lags and series.output_lags");
  }
}

}  // namespace

SeriesSection choose_lags(const Scenario& scenario, const Record& train, size_t test_steps,
                          std::vector<std::string>& notes) {
  const SeriesSection& given = scenario.series;
  SeriesSection start = given;
  start.input_lags = given.input_lags.value_or(train.inputs.empty() ? Lags{} : comb(1, 1, 1));
  start.output_lags = given.output_lags.value_or(comb(1, 1, 1));
  start.step = given.step.value_or(false);
  const bool lags_given = (given.input_lags || train.inputs.empty()) && given.output_lags;
  if (scenario.resumed && !given.step) {
    start.step = boost::ends_with(scenario.resumed->columns.target_name(0), "(k-1)");
  }
  if (lags_given && (given.step || scenario.resumed)) return start;
  if (!lags_given) check_lags_can_vary(scenario);
  const size_t steps = std::min(train.steps(), kMostSearchedSteps);
  if (steps < 4 * Validation::kLeastRows) {
    notes.emplace_back("There are too few steps to validate on, so lags left out are [1].");
    return start;
  }
  LagSearch search(scenario, train, std::min(steps / kStepsPerLongestLag, test_steps / 4));
  SeriesSection chosen = search.run(start);
  const auto text = [](const std::optional<Lags>& lags) {
    std::vector<std::string> lists;
    for (const auto& list : lags.value_or(Lags{})) {
      lists.push_back(fmt::format("[{}]", fmt::join(list, ", ")));
    }
    return lists.empty() ? "[]" : fmt::to_string(fmt::join(lists, " and "));
  };
  notes.push_back(fmt::format(
      "Chose input_lags = {}, output_lags = {}, step = {} (best of {} tried, by free runs over "
      "blocks of the training data).",
      text(chosen.input_lags), text(chosen.output_lags), chosen.step.value_or(false),
      search.trials()));
  return chosen;
}

}  // namespace cmacsim
