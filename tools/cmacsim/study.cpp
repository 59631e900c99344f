#include "cmacsim/study.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/expectations.hpp"
#include "cmacsim/methods.hpp"
#include "cmacsim/report.hpp"
#include "cmacsim/resolve.hpp"
#include "cmacsim/results_json.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// So that check_expectation_names() refuses it if the run has no such figure.
void ask_for_figure(Scenario& scenario, const std::string& figure, const std::string& place,
                    const Bounds& bounds = {}) {
  scenario.expect.emplace(figure, bounds);
  scenario.places["expect." + figure] = place;
}

std::vector<std::string> runs_of(const ChartRequest& chart) {
  std::vector<std::string> names = chart.runs;
  for (const auto& [label, runs] : chart.lines) names.insert(names.end(), runs.begin(), runs.end());
  if (names.empty()) names.emplace_back(kMainRun);
  return names;
}

// The inputs that a chart's data must have, or 0 for any number.
size_t inputs_drawn(ChartKind kind) {
  if (kind == ChartKind::kFunction || kind == ChartKind::kOnline) return 1;
  return kind == ChartKind::kErrorMap || kind == ChartKind::kCells ? 2 : 0;
}

// A column for each input, then the first target and what the network gave for it.
Json drawn_rows(const Rows& rows, const std::vector<double>& outputs) {
  constexpr size_t kMostRows = 20'000;
  const size_t shown = std::min(rows.size(), kMostRows);
  const auto column = [&](const std::vector<double>& values, size_t first, size_t stride) {
    std::vector<double> picked;
    for (size_t i = 0; i < shown && !values.empty(); ++i) {
      picked.push_back(values[i * rows.size() / shown * stride + first]);
    }
    return picked;
  };
  Json json = {{"target", column(rows.targets, 0, rows.target_count)},
               {"output", column(outputs, 0, rows.target_count)}};
  for (size_t i = 0; i < rows.input_count; ++i) {
    json["inputs"].push_back(column(rows.inputs, i, rows.input_count));
  }
  return json;
}

Json drawn_weights(const ScaledNetwork& network) {
  constexpr size_t kMostWeights = 20'000;
  Json json = {{"word", Json::array()}, {"value", Json::array()}};
  for (size_t word = 0;
       word < std::min(network.weights.size(), network.descriptor.usable_words()) &&
       json["word"].size() < kMostWeights;
       ++word) {
    if (network.weights[word] == 0) continue;
    json["word"].push_back(word);
    json["value"].push_back(network.weights[word] * network.scales[0].unit);
  }
  return json;
}

Json chart_json(const ChartRequest& chart) {
  return {{"kind", kChartKinds[static_cast<size_t>(chart.kind)]},
          {"title", chart.title.empty() ? chart.name : chart.title},
          {"caption", chart.caption},
          {"runs", runs_of(chart)},
          {"lines", chart.lines.empty() ? Json::array() : Json(chart.lines)},
          {"x", chart.x},
          {"y", chart.y},
          {"x_label", chart.x_label},
          {"y_label", chart.y_label}};
}

}  // namespace

Study::Study(const Scenario& given, const Dataset& data, const RunOptions& options)
    : data_(data), options_(options), charts_(given.study.charts) {
  Scenario base = given;
  base.expect.clear();
  runs_.push_back({kMainRun, "main run", base, {}, options.backend});
  for (const Variant& variant : given.study.variants) {
    const std::string label = variant.label.empty() ? variant.name : variant.label;
    if (variant.name == kMainRun) {
      runs_[0].label = label;
      continue;
    }
    Scenario scenario = base;
    for (const auto& change : variant.changes) change(scenario);
    runs_.push_back({variant.name, label, scenario,
                     std::make_shared<Dataset>(load_dataset(scenario)),
                     std::max(options.backend, static_cast<Backend>(variant.backend))});
  }
  const std::string prefix = "variants.";
  for (const auto& [figure, bounds] : given.expect) {
    const std::string& place = given.places.at("expect." + figure);
    const size_t dot = figure.find('.', prefix.size());
    if (!starts_with(figure, prefix) || dot == std::string::npos) {
      ask_for_figure(runs_[0].scenario, figure, place, bounds);
      continue;
    }
    Run& run = run_named(figure.substr(prefix.size(), dot - prefix.size()), place);
    ask_for_figure(run.scenario, run.own_data ? figure.substr(dot + 1) : figure, place, bounds);
  }
  for (const ChartRequest& chart : charts_) check_chart(chart);
  for (const Run& run : runs_) {
    try {
      check_method(run.scenario, run.backend);
    } catch (const core::SettingError& error) {
      throw run.scenario.locate(error);
    }
    check_expectation_names(run.scenario, data_of(run));
  }
}

Study::Run& Study::run_named(const std::string& name, const std::string& place) {
  std::vector<std::string> names;
  for (Run& run : runs_) {
    if (run.name == name) return run;
    names.push_back(run.name);
  }
  throw InputError(fmt::format("{}: there is no variant {}. {}", place, in_quotes(name),
                               suggestion(name, names, "Add it under [variants].")));
}

void Study::check_chart(const ChartRequest& chart) {
  if ((chart.kind == ChartKind::kFigures) == chart.y.empty()) {
    throw InputError(chart.place, "a chart of kind \"figures\" needs y, and no other takes it",
                     "Give the chart another kind, or change y");
  }
  for (const std::string& name : runs_of(chart)) {
    Run& run = run_named(name, chart.place);
    const size_t wanted = inputs_drawn(chart.kind);
    const size_t inputs = data_of(run).train.input_count;
    if (wanted != 0 && inputs != wanted) {
      throw InputError(chart.place,
                       fmt::format("this kind of chart draws {} input(s), and {} has {}", wanted,
                                   in_quotes(name), inputs),
                       "Choose another kind");
    }
    if (!chart.x.empty()) ask_for_figure(run.scenario, chart.x, chart.place);
    for (const std::string& figure : chart.y) ask_for_figure(run.scenario, figure, chart.place);
  }
}

Json Study::chart_series(const Run& run, const Results& results) const {
  const Dataset& data = data_of(run);
  Json json = {{"label", run.label}, {"target_name", data.columns.target_name(0)}};
  for (size_t i = 0; i < data.train.input_count; ++i) {
    json["input_names"].push_back(data.columns.input_name(i));
  }
  for (const ChartRequest& chart : charts_) {
    const std::vector<std::string> names = runs_of(chart);
    if (!results.fit || std::count(names.begin(), names.end(), run.name) == 0) continue;
    if (chart.kind == ChartKind::kLearning) {
      json["learning_curve"] = report_series(data, results)["learning_curve"];
      json["untrained_rmse"] = spread_about(results.network.centers(), data.test).overall;
    } else if (chart.kind == ChartKind::kCells) {
      json["offsets"] = results.network.descriptor.offsets;
      json["cell_width"] = results.network.settings.width();
    } else if (chart.kind == ChartKind::kWeights) {
      json["weights"] = drawn_weights(results.network);
    } else if (chart.kind != ChartKind::kFigures) {
      json["test"] = drawn_rows(data.test, results.fit->predictions);
      json["train"] = drawn_rows(data.train, results.fit->online_outputs);
    }
  }
  return json;
}

void Study::run(Results& main) const {
  Json variants;
  Json report = {{"charts", Json::array()}, {"runs", {{kMainRun, chart_series(runs_[0], main)}}}};
  for (const ChartRequest& chart : charts_) report["charts"].push_back(chart_json(chart));
  for (auto run = runs_.begin() + 1; run != runs_.end(); ++run) {
    RunOptions options = options_;
    options.backend = run->backend;
    options.on_operation = {};
    options.waveform.clear();
    const Scenario scenario = resolve(run->scenario, data_of(*run), options.progress);
    const Results results = evaluate(scenario, data_of(*run), options);
    report["runs"][run->name] = chart_series(*run, results);
    variants[run->name] = results_json(scenario, data_of(*run), results);
    variants[run->name]["label"] = run->label;
    for (const std::string& failure : results.failures) {
      main.failures.push_back(fmt::format("Variant {}: {}", run->name, failure));
    }
  }
  if (!variants.empty()) main.variants = std::make_shared<Json>(std::move(variants));
  if (!charts_.empty()) main.charts = std::make_shared<Json>(std::move(report));
}

}  // namespace cmacsim
