#include "cmacsim/experiment/fit.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <ctime>
#include <utility>

#include "cmacsim/measure/accuracy.hpp"
#include "cmacsim/measure/findings.hpp"
#include "cmacsim/measure/firmware.hpp"
#include "cmacsim/network/free_run.hpp"
#include "cmacsim/network/inspection.hpp"
#include "cmacsim/network/methods.hpp"
#include "cmacsim/tuning/validation.hpp"

namespace cmacsim {
namespace {

std::function<void(const testbench::Operation&)> log_operations(OutputFolder& folder,
                                                                size_t outputs) {
  const std::string name = "operations.csv";
  std::ostream& out = folder.open(name);
  out << "index,kind,start_cycle,end_cycle,result";
  for (size_t i = 2; i <= outputs; ++i) out << ",result_" << i;
  out << std::endl;  // nothing may wait in the buffer when the back ends fork
  return [&folder, &out, name, outputs](const testbench::Operation& operation) {
    constexpr std::array kKinds = {"recall", "train", "update"};
    fmt::memory_buffer line;
    fmt::format_to(fmt::appender(line), FMT_COMPILE("{},{},{},{}"), operation.index,
                   kKinds.at(static_cast<size_t>(operation.kind)), operation.start_cycle,
                   operation.end_cycle);
    for (size_t i = 0; i < outputs; ++i) {
      fmt::format_to(fmt::appender(line), FMT_COMPILE(",{}"), operation.results[i]);
    }
    line.push_back('\n');
    if (!out.write(line.data(), line.size())) folder.check(name);
  };
}

class Fitting {
 public:
  Fitting(const Plan& plan, const Dataset& data, const RunOptions& options)
      : plan_(plan),
        data_(data),
        options_(options),
        train_codes_(network_.input_codes(data.train)),
        test_codes_(network_.input_codes(data.test)),
        results_(plan, options) {}

  Results run() && {
    const bool on_reference = options_.backend == Backend::kReference;
    Json& figures = results_.figures;
    add_rows(results_, data_);
    figures["counts"] = {{"clamped_inputs", 0}, {"saturated_weights", 0}};
    std::optional<Fit> reference;
    if (on_reference || !options_.is_trial) reference = fit_reference();
    const std::optional<Fit> fit = on_reference ? reference : fit_fixed_point();
    if (fit) add_accuracy(results_, data_, *fit, reference, options_);
    if (fit && !is_timed(options_.backend))
      figures["host"]["seconds"][figures.value("backend", "")] = fit->seconds;
    std::vector<std::string> notes;
    const uint64_t in_training =
        note_clamped_inputs(notes, network_, data_.columns, train_codes_, "training");
    figures["counts"]["clamped_inputs"] =
        in_training + note_clamped_inputs(notes, network_, data_.columns, test_codes_, "test");
    for (const std::string& note : notes) results_.note(note);
    return std::move(results_);
  }

 private:
  Fit fit(Learner& learner, std::string_view stage) {
    constexpr uint32_t kMostCurvePoints = 200;
    const std::clock_t start = std::clock();
    const uint32_t epochs = training_.epochs;
    const uint32_t curve_stride = (epochs + kMostCurvePoints - 1) / kMostCurvePoints;
    Fit fit;
    const auto measure_frozen = [&] {
      fit.predictions = learner.predict(test_codes_, &data_.test);
      fit.test = rmse(fit.predictions, data_.test);
      fit.train = rmse(learner.predict(train_codes_, &data_.train), data_.train);
    };
    Trainer trainer(data_.train, train_codes_, training_);
    for (uint32_t epoch = 1; epoch <= epochs; ++epoch) {
      show(options_.progress, stage, (epoch - 1.0) / epochs);
      const std::vector<double>& online = trainer.run_epoch(learner);
      if (epoch != epochs && (!options_.with_report || (epoch - 1) % curve_stride != 0)) continue;
      measure_frozen();
      if (is_solved_directly(training_.method)) continue;
      if (!plan_.request.study.charts.empty()) results_.online_outputs = online;
      fit.online = rmse(online, data_.train);
      fit.curve["epoch"].push_back(epoch);
      fit.curve["online_rmse"].push_back(fit.online->overall);
      fit.curve["frozen_train_rmse"].push_back(fit.train.overall);
      fit.curve["frozen_test_rmse"].push_back(fit.test.overall);
    }
    if (epochs == 0) measure_frozen();
    learner.store(results_.network);
    fit.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return fit;
  }

  void set_free_run(Fit& fit, std::vector<double> outputs) const {
    fit.free_run =
        free_run_rmse(outputs, data_.series->lagging, data_.test, data_.series->test_before.data());
    fit.free_run_outputs = std::move(outputs);
  }

  Fit fit_reference() {
    if (training_.method == Method::kBatch) {
      results_.figures["effective"]["batch_rate_limit"] =
          batch_rate_limit(network_, plan_.scenario, data_.train);
    }
    const auto learner = reference_learner(network_, plan_.scenario);
    Fit reference = fit(*learner, "Training the reference");
    if (const auto& series = data_.series) {
      set_free_run(reference, free_run(*learner, network_, series->lagging, data_.test,
                                       series->test_before.data()));
    }
    reference.slopes = learner->slopes(test_codes_, data_.test);
    if (!learner->converged())
      results_.note(
          "Least squares stopped before it had converged. A larger training.ridge converges "
          "sooner.");
    return reference;
  }

  // On a timed back end, every figure but the learning curve is then replaced by what the firmware
  // got back. Nothing is left if that did not finish.
  std::optional<Fit> fit_fixed_point() {
    const auto core = core_learner(network_);
    Fit fit = this->fit(*core, "Training the core");
    std::optional<FixedFreeRun> fixed;
    if (data_.series) fixed.emplace(network_, data_);
    if (fixed) set_free_run(fit, fixed->decode(fixed->run(*core, test_codes_)));
    results_.figures["counts"]["saturated_weights"] = core->saturated_weights();
    if (!is_timed(options_.backend)) return fit;

    const double core_online = fit.online ? fit.online->overall : 0;
    const testbench::JobHooks hooks{
        options_.log ? log_operations(*options_.folder, data_.train.target_count) : nullptr,
        [&](uint32_t, const std::vector<int32_t>& online) {
          fit.online = rmse(decode(network_.scales, online), data_.train);
        },
        [&](double fraction_done) { show(options_.progress, "Simulating", fraction_done); }};
    testbench::JobResult job =
        run_application(results_, plan_.scenario,
                        job_for(plan_.scenario, data_, network_, results_.design), options_, hooks);
    const std::vector<int32_t> core_weights =
        std::exchange(results_.network.weights, std::move(job.weights));
    const std::vector<double> train = decode(network_.scales, std::exchange(job.train_outputs, {}));
    const std::vector<double> test = decode(network_.scales, std::exchange(job.test_outputs, {}));
    if (results_.network.weights.empty() || train.empty() || test.empty()) {
      if (results_.passed()) results_.fail("The firmware gave no results.");
      return {};
    }
    compare_with_core("test prediction", test, fit.predictions);
    compare_with_core("prediction of a training row", train, core->predict(train_codes_));
    compare_with_core("weight", results_.network.weights, core_weights);
    compare_with_core<double>("online RMSE", {fit.online ? fit.online->overall : 0}, {core_online});
    if (fixed) {
      compare_with_core("free-run output", fixed->decode(job.free_run_states),
                        fit.free_run_outputs);
      set_free_run(fit, fixed->decode(job.free_run_states));
    }
    fit.predictions = test;
    fit.test = rmse(test, data_.test);
    fit.train = rmse(train, data_.train);
    return fit;
  }

  // Reports only the first failure, since the rest follow from it.
  template <class Value>
  void compare_with_core(const char* what, const std::vector<Value>& got,
                         const std::vector<Value>& core) {
    if (got == core || !results_.passed()) return;
    const auto [ours, cores] = std::mismatch(got.begin(), got.end(), core.begin(), core.end());
    const bool both_exist = ours != got.end() && cores != core.end();
    results_.fail(fmt::format(
        "The back end differs from the bit-true core in {} {} of {}: {}.", what,
        ours - got.begin() + 1, core.size(),
        both_exist ? fmt::format("{} against {}", *ours, *cores) : "one of them has none"));
  }

  const Plan& plan_;
  const Dataset& data_;
  const RunOptions& options_;
  const Network& network_ = plan_.network;
  const TrainingSection& training_ = plan_.scenario.training;
  std::vector<uint16_t> train_codes_;
  std::vector<uint16_t> test_codes_;
  Results results_;
};

// The same network, trained on the start of the training rows and tested on their last fifth.
void add_block_test(Results& results, const Plan& plan, Backend backend) {
  constexpr size_t kMostRows = 200'000;
  Fold fold = std::move(folds_of(plan.data->train, true, 1, kMostRows)[0]);
  Dataset blocks{plan.data->columns, std::move(fold.train), std::move(fold.held_out)};
  blocks.statistics.target_means = target_means(blocks.train);
  RunOptions trial{std::max(backend, Backend::kCore)};
  trial.is_trial = true;
  const Results later = Fitting(plan, blocks, trial).run();
  for (const std::string kind : {"test_rmse", "test_accuracy"}) {
    for (const std::string whose : {"", "baseline_"}) {
      if (const double figure = later.figure(fmt::format("/accuracy/{}{}", whose, kind));
          !std::isnan(figure))
        results.figures["accuracy"][fmt::format("{}block_{}", whose, kind)] = figure;
    }
  }
}

Results run_fit(const Plan& plan, const RunOptions& options) {
  const Scenario& scenario = plan.scenario;
  check_method(plan.request, options.backend);
  Json inspection = scenario.inspect.enabled ? inspect(scenario, *plan.data, plan.network) : Json();
  Results results = Fitting(plan, *plan.data, options).run();
  if (const auto& weights = results.network.weights; !inspection.is_null() && !weights.empty()) {
    const auto is_set = [](int32_t weight) { return weight != 0; };
    inspection["nonzero"] = {
        {"count", std::count_if(weights.begin(), weights.end(), is_set)},
        {"first", std::find_if(weights.begin(), weights.end(), is_set) - weights.begin()}};
  }
  if (!inspection.is_null()) results.figures["inspect"] = std::move(inspection);
  note_findings(results, plan, options.backend);
  if (options.is_trial || !results.figures.contains("accuracy")) return results;
  judge_fit(results, plan);
  // Resumed weights may have learned the block already.
  if (plan.data->split.maybe_log && !plan.resumed) add_block_test(results, plan, options.backend);
  return results;
}

std::vector<std::string> fit_files(const Request& request, const RunOptions& options) {
  std::vector<std::string> names;
  if (request.platform.cpu == Cpu::kRv32) names = rv32_files(options);
  names.emplace_back("predictions.csv");
  if (options.backend != Backend::kReference) names.emplace_back("weights.cmac");
  if (request.series.enabled) names.emplace_back("free_run.csv");
  if (request.network.continuous) names.emplace_back("slopes.csv");
  if (options.log) names.emplace_back("operations.csv");
  return names;
}

FigureNames fit_figures(const Problem& problem, Backend backend) {
  const Request& request = problem.request;
  FigureNames names = plan_figures(request, backend);
  declare(names, {"rows.{train,test}", "counts.{clamped_inputs,saturated_weights}",
                  "effective.batch_rate_limit"});
  declare_accuracy(names, *problem.data);
  if (is_timed(backend)) {
    declare_application(names, request, backend);
  } else {
    declare(names, {"host.seconds." + kBackendNames[static_cast<size_t>(backend)]});
  }
  if (!request.inspect.enabled) return names;
  declare(
      names,
      {"inspect.inputs",
       "inspect.memory.{cells,cells_log2,full_cover_cells,weights_without_hash,words,kib}",
       "inspect.trained.{cells,words}",
       "inspect.collisions.{between_points,within_point}.{measured,birthday}",
       "inspect.collisions.over_two_within_point",
       "inspect.untrained.{cells,words,rows_partly,rows_wholly}", "inspect.nonzero.{count,first}"});
  for (size_t point = 2; point <= request.inspect.points.size(); ++point) {
    declare(names,
            {fmt::format("inspect.points.{}.overlap.{{cells,words,level_distance}}", point)});
  }
  return names;
}

}  // namespace

Experiment fit_experiment() { return {fit_files, fit_figures, run_fit}; }

}  // namespace cmacsim
