#include "cmacsim/experiment/charts.hpp"

namespace cmacsim {
namespace {

// A column for each input, then the first target and what the network gave for it.
Json drawn_rows(const Rows& rows, const std::vector<double>& outputs) {
  constexpr size_t kMostRows = 20'000;
  Json json = {{"target", column_of(rows.targets, 0, rows.target_count, kMostRows)},
               {"output", column_of(outputs, 0, rows.target_count, kMostRows)}};
  for (size_t i = 0; i < rows.input_count; ++i)
    json["inputs"].push_back(column_of(rows.inputs, i, rows.input_count, kMostRows));
  return json;
}

Json drawn_weights(const Network& network) {
  constexpr size_t kMostWeights = 20'000;
  Json json = {{"word", Json::array()}, {"value", Json::array()}};
  for (size_t word = 0;
       word < std::min(network.weights.size(), network.parts[0].descriptor.usable_words()) &&
       json["word"].size() < kMostWeights;
       ++word) {
    if (network.weights[word] == 0) continue;
    json["word"].push_back(word);
    json["value"].push_back(network.weights[word] * network.scales[0].unit);
  }
  return json;
}

}  // namespace

std::vector<std::string> runs_of(const ChartRequest& chart) {
  std::vector<std::string> names = chart.runs;
  for (const auto& [label, runs] : chart.lines) names.insert(names.end(), runs.begin(), runs.end());
  if (names.empty()) names.emplace_back(kMainRun);
  return names;
}

size_t inputs_drawn(ChartKind kind) {
  if (kind == ChartKind::kFunction || kind == ChartKind::kOnline) return 1;
  return kind == ChartKind::kErrorMap || kind == ChartKind::kCells ? 2 : 0;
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

Json chart_series(const std::string& name, const Plan& plan, const Results& results) {
  const Dataset& data = *plan.data;
  const Network& network = results.network;
  Json json = {{"target_name", data.columns.target_name(0)}};
  for (size_t i = 0; i < data.train.input_count; ++i)
    json["input_names"].push_back(data.columns.input_name(i));
  for (const ChartRequest& chart : plan.request.study.charts) {
    const std::vector<std::string> names = runs_of(chart);
    if (results.predictions.empty() || std::count(names.begin(), names.end(), name) == 0) continue;
    if (chart.kind == ChartKind::kLearning) {
      json["learning_curve"] = results.series.value("learning_curve", Json());
      json["untrained_rmse"] =
          spread_about(decode(network.scales, std::vector<int32_t>(network.scales.size())),
                       data.test)
              .overall;
    } else if (chart.kind == ChartKind::kCells) {
      json["offsets"] = network.parts[0].descriptor.offsets;
      json["cell_width"] = network.parts[0].settings.width();
    } else if (chart.kind == ChartKind::kWeights) {
      json["weights"] = drawn_weights(network);
    } else if (chart.kind != ChartKind::kFigures) {
      json["test"] = drawn_rows(data.test, results.predictions);
      json["train"] = drawn_rows(data.train, results.online_outputs);
    }
  }
  return json;
}

}  // namespace cmacsim
