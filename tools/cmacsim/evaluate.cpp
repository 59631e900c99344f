#include "cmacsim/evaluate.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ctime>
#include <utility>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/composite/composite_learner.hpp"
#include "cmacsim/findings.hpp"
#include "cmacsim/free_run.hpp"
#include "cmacsim/methods.hpp"
#include "cmacsim/processors.hpp"
#include "cmacsim/sample_order.hpp"
#include "cmacsim/validation.hpp"

namespace cmacsim {
namespace {

constexpr uint32_t kMostCurvePoints = 200;

class Evaluation {
 public:
  Evaluation(const Scenario& scenario, const Dataset& data, const RunOptions& options)
      : scenario_(scenario),
        data_(data),
        options_(options),
        epochs_(scenario.training.epochs.value_or(0)) {
    const RowStatistics statistics(data.train);
    results_.backend = options.backend;
    results_.values_only = options.values_only;
    results_.network = initial_network(scenario, statistics);
    results_.baseline = spread_about(statistics.target_means, data.test);
    if (data.series) results_.free_run_baseline = free_run_baseline(data);
    train_codes_ = results_.network.input_codes(data.train);
    test_codes_ = results_.network.input_codes(data.test);
  }

  Results run() && {
    const bool fixed_point = options_.backend != Backend::kReference;
    check_method(scenario_, options_.backend);
    if (scenario_.inspect.active()) {
      results_.inspection = inspect(scenario_, data_, results_.network);
    }
    if (fixed_point) {
      results_.design =
          core::design_for(resident_networks(results_.network), scenario_.accelerator);
    }
    if (!fixed_point || options_.with_reference) run_reference();
    if (results_.design) run_fixed_point(*results_.design);
    count_clamped(train_codes_, "training");
    count_clamped(test_codes_, "test");
    note_findings(results_, scenario_);
    note_learning(results_, scenario_);
    if (options_.judges_fit) judge_fit(results_, scenario_, data_);
    return std::move(results_);
  }

 private:
  void count_clamped(const std::vector<uint16_t>& codes, const char* rows) {
    results_.clamped_inputs +=
        note_clamped_inputs(results_.notes, results_.network, data_.columns, codes, rows);
  }

  void report(std::string_view stage, double fraction_done) const {
    if (options_.progress) options_.progress(stage, fraction_done);
  }

  Fit fit(Learner& learner, std::string_view stage) const {
    const std::clock_t start = std::clock();
    const uint32_t curve_stride = (epochs_ + kMostCurvePoints - 1) / kMostCurvePoints;
    Fit fit;
    const auto measure_frozen = [&] {
      fit.predictions = learner.predict(test_codes_, &data_.test);
      fit.test = rmse(fit.predictions, data_.test);
      fit.train = rmse(learner.predict(train_codes_, &data_.train), data_.train);
    };
    Trainer trainer(data_.train, train_codes_, scenario_.training);
    for (uint32_t epoch = 1; epoch <= epochs_; ++epoch) {
      report(stage, (epoch - 1.0) / epochs_);
      const std::vector<double>& online = trainer.run_epoch(learner);
      if (epoch != epochs_ && (!options_.with_curve || (epoch - 1) % curve_stride != 0)) continue;
      measure_frozen();
      if (is_solved_directly(scenario_.training.method)) continue;
      if (!scenario_.study.charts.empty()) fit.online_outputs = online;
      fit.online = rmse(online, data_.train);
      fit.curve.push_back({epoch, fit.online->overall, fit.train.overall, fit.test.overall});
    }
    if (epochs_ == 0) measure_frozen();
    fit.modules = learner.modules();
    fit.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return fit;
  }

  void set_free_run(Fit& fit, const Series& series, std::vector<double> outputs) const {
    fit.free_run = free_run_rmse(outputs, series.lagging, data_.test, series.test_before.data());
    fit.free_run_outputs = std::move(outputs);
  }

  Fit fit_reference(Learner& learner) const {
    Fit reference = fit(learner, "Training the reference");
    if (const auto& series = data_.series) {
      set_free_run(reference, *series,
                   free_run(learner, results_.network, series->lagging, data_.test,
                            series->test_before.data()));
    }
    return reference;
  }

  void run_reference() {
    if (results_.network.composite) {
      results_.fit = results_.reference = fit_reference(*composite_reference(results_.network));
      return;
    }
    if (scenario_.training.method == Method::kBatch) {
      results_.batch_rate_limit = batch_rate_limit(results_.network, scenario_, data_.train);
    }
    ReferenceLearner learner(results_.network, scenario_);
    Fit reference = fit_reference(learner);
    if (scenario_.network.continuous) reference.slopes = learner.slopes(test_codes_, data_.test);
    if (!learner.converged()) {
      results_.notes.emplace_back(
          "Least squares stopped before it had converged. A larger training.ridge converges "
          "sooner.");
    }
    results_.fit = results_.reference = std::move(reference);
  }

  void run_fixed_point(const core::Design& design) {
    const std::unique_ptr<FixedPointLearner> core = fixed_point_learner(results_.network);
    Fit core_fit = fit(*core, "Training the core");
    if (data_.series) {
      const FixedFreeRun fixed(results_.network, data_);
      set_free_run(core_fit, *data_.series, fixed.decode(fixed.run(*core, test_codes_)));
    }
    results_.saturated_weights = core->saturated_weights();
    if (is_timed(options_.backend)) return simulate(design, *core, std::move(core_fit));
    results_.fit = std::move(core_fit);
    results_.network.weights = core->weights();
  }

  // Every figure but the learning curve is replaced by what the firmware got back.
  void simulate(const core::Design& design, FixedPointLearner& core, Fit fit) {
    ScaledNetwork& network = results_.network;
    const double core_online = fit.online ? fit.online->overall : 0;
    const testbench::JobHooks hooks{
        options_.on_operation,
        [&](uint32_t, const std::vector<int32_t>& online) {
          fit.online = rmse(network.decode(online), data_.train);
        },
        [&](double fraction_done) { report("Simulating", fraction_done); }};
    testbench::JobResult job = run_on_processor(
        scenario_, job_for(scenario_, data_, network, design), options_, hooks, results_);
    network.weights = std::exchange(job.weights, {});
    const std::vector<double> train = network.decode(std::exchange(job.train_outputs, {}));
    const std::vector<double> test = network.decode(std::exchange(job.test_outputs, {}));
    results_.timing = std::move(job);
    results_.fit.reset();
    if (network.weights.empty() || train.empty() || test.empty()) {
      if (results_.failures.empty())
        results_.failures.emplace_back("The firmware gave no results.");
      return;
    }
    compare_with_core("test prediction", test, fit.predictions);
    compare_with_core("prediction of a training row", train, core.predict(train_codes_));
    compare_with_core("weight", network.weights, core.weights());
    compare_with_core<double>("online RMSE", {fit.online ? fit.online->overall : 0}, {core_online});
    if (data_.series) take_free_run(results_.timing->free_run_states, fit);
    fit.predictions = test;
    fit.test = rmse(test, data_.test);
    fit.train = rmse(train, data_.train);
    results_.fit = std::move(fit);
  }

  void take_free_run(const std::vector<int32_t>& states, Fit& fit) {
    const std::vector<double> outputs = FixedFreeRun(results_.network, data_).decode(states);
    compare_with_core("free-run output", outputs, fit.free_run_outputs);
    set_free_run(fit, *data_.series, outputs);
  }

  // Reports only the first failure, since the rest follow from it.
  template <class Value>
  void compare_with_core(const char* what, const std::vector<Value>& got,
                         const std::vector<Value>& core) {
    if (got == core || !results_.failures.empty()) return;
    const auto [ours, cores] = std::mismatch(got.begin(), got.end(), core.begin(), core.end());
    const bool both_exist = ours != got.end() && cores != core.end();
    results_.failures.push_back(fmt::format(
        "The back end differs from the bit-true core in {} {} of {}: {}.", what,
        ours - got.begin() + 1, core.size(),
        both_exist ? fmt::format("{} against {}", *ours, *cores) : "one of them has none"));
  }

  const Scenario& scenario_;
  const Dataset& data_;
  const RunOptions& options_;
  uint32_t epochs_;
  std::vector<uint16_t> train_codes_;
  std::vector<uint16_t> test_codes_;
  Results results_;
};

std::optional<BlockTest> block_test(const Scenario& resolved, const Dataset& data,
                                    Backend backend) {
  constexpr size_t kMostRows = 200'000;
  Fold fold = std::move(folds_of(data.train, true, 1, kMostRows)[0]);
  const Dataset blocks{data.columns, std::move(fold.train), std::move(fold.held_out), {}};
  RunOptions quick;
  quick.backend = std::max(backend, Backend::kCore);
  quick.with_reference = quick.with_curve = false;
  const Results results = Evaluation(resolved, blocks, quick).run();
  if (!results.fit) return {};
  return BlockTest{results.fit->test.overall, results.baseline.overall};
}

}  // namespace

testbench::Job job_for(const Scenario& resolved, const Dataset& data, const ScaledNetwork& network,
                       const core::Design& design) {
  testbench::Job job;
  job.design = design;
  job.train = {static_cast<uint32_t>(data.train.size()), network.input_codes(data.train),
               network.target_codes(data.train)};
  job.test = {static_cast<uint32_t>(data.test.size()), network.input_codes(data.test), {}};
  job.epochs = resolved.training.epochs.value_or(0);
  job.shuffled = resolved.training.order == Order::kShuffled;
  job.seed = resolved.training.seed;
  job.transfer = resolved.platform.transfer;
  job.initial_weights = network.weights;
  job.order = sample_order(data.train, job.train.codes, resolved.training.order);
  if (data.series) job.free_run = FixedFreeRun(network, data).plan();
  if (network.composite) job.composite = network.composite->plan;
  return job;
}

testbench::SimulationOptions simulation_options(const Scenario& scenario,
                                                const RunOptions& options) {
  testbench::SimulationOptions simulation;
  simulation.backend = options.backend == Backend::kBoth  ? Backend::kBoth
                       : options.backend == Backend::kRtl ? Backend::kRtl
                                                          : Backend::kTlm;
  simulation.rtl_dir = options.rtl_dir;
  simulation.waveform = options.waveform;
  simulation.values_only = options.values_only;
  simulation.clock_mhz = scenario.platform.clock_mhz;
  simulation.bus_wait_states = scenario.platform.bus_wait_states;
  simulation.stream_stall_percent = scenario.platform.stream_stall_percent;
  simulation.on_rtl_build = [progress = options.progress] {
    if (progress) progress("Compiling the RTL", 0);
  };
  return simulation;
}

Results evaluate(const Scenario& resolved, const Dataset& data, const RunOptions& options) try {
  Results results = Evaluation(resolved, data, options).run();
  // Resumed weights may have learned the block already.
  if (data.split.maybe_log && options.judges_fit && !resolved.resumed) {
    results.block_test = block_test(resolved, data, options.backend);
  }
  return results;
} catch (const core::SettingError& error) {
  throw resolved.locate(error);
}

}  // namespace cmacsim
