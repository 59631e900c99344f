#include "cmacsim/measure/accuracy.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cmacsim/network/free_run.hpp"
#include "table/csv_writer.hpp"

namespace cmacsim {
namespace {

constexpr size_t kMostDrawnRows = 5000;

void write_free_run(std::ostream& out, const Dataset& data, const Fit& fit) {
  const Series& series = *data.series;
  const std::pair<const char*, std::vector<double>> groups[] = {
      {"", series.test_outputs(data.test.targets)},
      {"one-step ", series.test_outputs(fit.predictions)},
      {"free-run ", fit.free_run_outputs}};
  const size_t outputs = data.test.target_count;
  table::CsvWriter csv(out);
  csv.text("step");
  for (const auto& [prefix, values] : groups) {
    for (size_t i = 0; i < outputs; ++i) csv.text(prefix + series.columns.target_name(i));
  }
  csv.end_row();
  for (size_t row = 0; row < data.test.size(); ++row) {
    csv.number(series.lagging.longest + row + 1);
    for (const auto& [prefix, values] : groups) {
      for (size_t i = 0; i < outputs; ++i) csv.number(values[row * outputs + i]);
    }
    csv.end_row();
  }
}

void write_slopes(std::ostream& out, const Dataset& data, const Fit& fit) {
  const size_t inputs = data.test.input_count;
  const size_t slopes = inputs * data.test.target_count;
  table::CsvWriter csv(out);
  for (size_t i = 0; i < inputs; ++i) csv.text(data.columns.input_name(i));
  for (size_t i = 0; i < slopes; ++i) {
    csv.text(fmt::format("d {} / d {}", data.columns.output_name(i / inputs),
                         data.columns.input_name(i % inputs)));
  }
  csv.end_row();
  for (size_t row = 0; row < data.test.size(); ++row) {
    for (size_t i = 0; i < inputs; ++i) csv.number(data.test.inputs[row * inputs + i]);
    for (size_t i = 0; i < slopes; ++i) csv.number(fit.slopes[row * slopes + i]);
    csv.end_row();
  }
}

void add_series(Json& series, const Dataset& data, const Fit& fit,
                const std::optional<Fit>& reference) {
  series["learning_curve"] = fit.curve;
  if (reference && !fit.curve.empty())
    series["learning_curve"]["reference_test_rmse"] = reference->curve["frozen_test_rmse"];
  const size_t targets = data.test.target_count;
  for (size_t target = 0; data.test.classes == 0 && target < targets; ++target) {
    const auto drawn = [&](const std::vector<double>& values) {
      return Json(column_of(values, target, targets, kMostDrawnRows));
    };
    series["fit"].push_back({{"name", data.columns.target_name(target)},
                             {"actual", drawn(data.test.targets)},
                             {"predicted", drawn(fit.predictions)},
                             {"reference", reference ? drawn(reference->predictions) : Json()}});
    if (!data.series) continue;
    std::vector<double> steps(data.test.size());
    std::iota(steps.begin(), steps.end(), data.series->lagging.longest + 1);
    series["free_run"].push_back({{"name", data.series->columns.target_name(target)},
                                  {"step", column_of(steps, 0, 1, kMostDrawnRows)},
                                  {"measured", drawn(data.series->test_outputs(data.test.targets))},
                                  {"free_run", drawn(fit.free_run_outputs)}});
  }
}

Json class_figures(const Dataset& data, const Fit& fit, const std::optional<Fit>& reference) {
  const Rows& test = data.test;
  const auto counts = [](const Rows& rows) {
    std::vector<size_t> of_class(rows.classes);
    for (size_t row = 0; row < rows.size(); ++row) ++of_class[rows.class_in(rows.targets, row)];
    return of_class;
  };
  std::vector confusion(test.classes, std::vector<size_t>(test.classes));
  for (size_t row = 0; row < test.size(); ++row)
    ++confusion[test.class_in(test.targets, row)][test.class_in(fit.predictions, row)];
  const std::vector<size_t> trained = counts(data.train);
  const size_t commonest = std::max_element(trained.begin(), trained.end()) - trained.begin();
  Json json = {{"test_accuracy", 1 - fit.test.error_rate},
               {"train_accuracy", 1 - fit.train.error_rate},
               {"baseline_test_accuracy", 1.0 * counts(test)[commonest] / test.size()},
               {"classes", data.columns.classes()},
               {"confusion", confusion}};
  if (reference) json["reference_test_accuracy"] = 1 - reference->test.error_rate;
  return json;
}

}  // namespace

void add_accuracy(Results& results, const Dataset& data, const Fit& fit,
                  const std::optional<Fit>& reference, const RunOptions& options) {
  Json overall;
  Json targets;
  const auto add = [&](const char* name, const std::optional<Rmse>& error) {
    if (!error) return;
    overall[name] = error->overall;
    for (size_t i = 0; i < error->by_target.size(); ++i)
      targets[data.columns.output_name(i)][name] = error->by_target[i];
  };
  add("test_rmse", fit.test);
  add("train_rmse", fit.train);
  add("online_rmse", fit.online);
  if (reference) add("reference_test_rmse", reference->test);
  add("baseline_test_rmse", spread_about(data.statistics.target_means, data.test));
  add("free_run_rmse", fit.free_run);
  if (data.series) add("baseline_free_run_rmse", free_run_baseline(data));
  if (reference) add("reference_free_run_rmse", reference->free_run);
  overall.update({{"test_mean_square", fit.test.overall * fit.test.overall},
                  {"test_max_error", fit.test.largest},
                  {"targets", targets}});
  if (data.test.classes != 0) overall.update(class_figures(data, fit, reference));
  results.figures["accuracy"] = overall;
  results.predictions = fit.predictions;
  if (options.with_report) add_series(results.series, data, fit, reference);
  if (options.folder == nullptr) return;
  write_predictions(options.folder->open("predictions.csv"), data.columns, data.test,
                    fit.predictions);
  if (data.series) write_free_run(options.folder->open("free_run.csv"), data, fit);
  if (!fit.slopes.empty()) write_slopes(options.folder->open("slopes.csv"), data, fit);
}

void declare_accuracy(FigureNames& names, const Dataset& data) {
  FigureNames errors;
  declare(errors, {"{test,train,online,reference_test,baseline_test}_rmse",
                   "{,baseline_,reference_}free_run_rmse"});
  for (const std::string& error : errors) {
    names.insert("accuracy." + error);
    for (size_t i = 0; i < data.columns.output_count(); ++i)
      names.insert(fmt::format("accuracy.targets.{}.{}", data.columns.output_name(i), error));
  }
  if (data.train.classes != 0)
    declare(names, {"accuracy.{test,train,reference_test,baseline_test,block_test,baseline_block_"
                    "test}_accuracy"});
  declare(names, {"accuracy.test_{mean_square,max_error}", "accuracy.{,baseline_}block_test_rmse"});
}

}  // namespace cmacsim
