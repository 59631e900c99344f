#include "cmacsim/experiment/study.hpp"

#include <fmt/format.h>

#include "cmacsim/data/motion.hpp"
#include "cmacsim/experiment/charts.hpp"
#include "cmacsim/experiment/control.hpp"
#include "cmacsim/experiment/fit.hpp"
#include "cmacsim/experiment/online.hpp"
#include "cmacsim/experiment/sarsa.hpp"
#include "cmacsim/network/compositions.hpp"
#include "cmacsim/network/methods.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

void declare_comparison(FigureNames& names, const Request& request) {
  if (request.network.composition == cmac::Composition::kPlain) return;
  declare(
      names,
      {"{composite,plain}.{weights,test_rmse,test_accuracy,kib,cycles_per_recall,cycles_per_train}",
       "composite.{networks,modules}", "plain.overlays"});
}

// Those that some command, back end or processor gives for the problem.
FigureNames known_figures(Problem problem) {
  problem.request.platform.cpu = Cpu::kRv32;
  FigureNames names = experiment_for(problem.request, {"auto"}).figures(problem, Backend::kBoth);
  declare(names, {"host.seconds.{core,reference}"});
  declare_target(names, true, true);
  declare_comparison(names, problem.request);
  return names;
}

void require_figure(const FigureNames& known, const std::string& name, const std::string& place) {
  if (known.count(name) != 0) return;
  throw InputError(fmt::format(
      "{}: results.json has no figure {}. {}", place, in_quotes(name),
      suggestion(name, {known.begin(), known.end()}, "docs/outputs.md lists the figures.")));
}

// A composite's own settings would make a poor plain network, and a comparison that flatters it,
// unless they were chosen as a plain one's.
Request plain_counterpart(const Plan& plan) {
  const CompositionTraits& traits = traits_of(plan.scenario.network.composition);
  const bool keeps_settings = traits.is_tuned_as_plain && !traits.is_rescaled;
  Overrides kept = overrides_in(scenario_json(plan.scenario, [&](const std::string& key) {
    return is_one_of(key, {"network.range", "network.wrap"}) ||
           (keeps_settings && is_one_of(key, {"network.overlays", "network.levels", "network.knee",
                                              "training.rate", "training.epochs"}));
  }));
  if (keeps_settings)
    return with_overrides(without(plan.request, {"network.variant", "training.resume"}), kept);
  kept.push_back({"network.weights", 1U << cmac::clog2(std::max(NetworkSection().weights,
                                                                plan.scenario.network.weights))});
  return with_overrides(
      without(plan.request, {"network.", "training.rate", "training.epochs", "training.resume",
                             "accelerator.inputs", "accelerator.outputs", "accelerator.overlays",
                             "accelerator.weights", "accelerator.banks"}),
      kept);
}

Json compared_figures(const Results& results) {
  Json json = {{"weights", results.network.weight_count()}};
  for (const char* pointer : {"/accuracy/test_rmse", "/accuracy/test_accuracy", "/memory/kib",
                              "/throughput/cycles_per_recall", "/throughput/cycles_per_train"}) {
    if (!std::isnan(results.figure(pointer)))
      json[Json::json_pointer(pointer).back()] = results.figure(pointer);
  }
  return json;
}

void compare_with_plain(Results& results, const Plan& plan, const RunOptions& options) {
  const cmac::CompositePlan& combination = results.network.combination;
  Json composite = compared_figures(results);
  composite.update({{"name", kCompositionNames[static_cast<size_t>(combination.composition)]},
                    {"networks", combination.networks}});
  if (combination.modules != 0) composite["modules"] = combination.modules;
  results.figures["composite"] = composite;

  RunOptions trial{is_timed(options.backend) ? Backend::kTlm : options.backend};
  trial.is_trial = true;
  trial.progress = [&](std::string_view, double fraction_done) {
    show(options.progress, "Training a plain network", fraction_done);
  };
  const Plan plain = make_plan(read_problem(plain_counterpart(plan), plan.data), trial.progress);
  results.figures["plain"] = compared_figures(run_plan(fit_experiment(), plain, trial));
  results.figures["plain"].update(
      {{"overlays", plain.scenario.network.overlays}, {"levels", plain.scenario.network.levels}});
}

}  // namespace

Experiment experiment_for(const Request& request, const TargetWork& work) try {
  if (!request.control.active())
    return on_target(request.has_table() ? fit_experiment() : online_experiment(), work);
  const Controller controller = controller_of(request);
  return on_target(controller == Controller::kTracking ? control_experiment()
                   : controller == Controller::kSarsa  ? sarsa_experiment()
                                                       : online_experiment(),
                   work);
} catch (const core::SettingError& error) {
  throw request.locate(error);
}

Results run_plan(const Experiment& experiment, const Plan& plan, const RunOptions& options) try {
  return experiment.run(plan, options);
} catch (const core::SettingError& error) {
  throw plan.request.locate(error);
}

Study::Study(const Problem& problem, Experiment experiment, Backend backend)
    : experiment_(std::move(experiment)),
      runs_{{kMainRun, "main run", problem, backend}},
      figures_(experiment_.figures(problem, backend)) {
  const Request& request = problem.request;
  declare_comparison(figures_, request);
  for (const Variant& variant : request.study.variants) {
    const std::string label = variant.label.empty() ? variant.name : variant.label;
    if (variant.name == kMainRun) {
      runs_[0].label = label;
      continue;
    }
    const Run& run = runs_.emplace_back(
        Run{variant.name, label,
            read_problem(with_overrides(without(request, {"expect."}), variant.overrides)),
            std::max(backend, variant.backend)});
    for (const std::string& name :
         experiment_for(run.problem.request).figures(run.problem, run.backend)) {
      figures_.insert(fmt::format("variants.{}.{}", run.name, name));
    }
  }
  const std::string prefix = "variants.";
  for (const auto& [name, bounds] : request.expect) {
    const std::string& place = request.places.at("expect." + name);
    const size_t dot =
        starts_with(name, prefix) ? name.find('.', prefix.size()) : std::string::npos;
    Run& run = dot == std::string::npos
                   ? runs_[0]
                   : run_named(name.substr(prefix.size(), dot - prefix.size()), place);
    const std::string figure = run.name == kMainRun ? name : name.substr(dot + 1);
    if (figures_.count(name) == 0) require_figure(known_figures(run.problem), figure, place);
    run.problem.request.expect[figure] = bounds;
  }
  for (const ChartRequest& chart : request.study.charts) check_chart(chart);
  for (const Run& run : runs_) {
    try {
      check_method(run.problem.request, run.backend);
    } catch (const core::SettingError& error) {
      throw run.problem.request.locate(error);
    }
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
    const size_t inputs = run.problem.data->train.input_count;
    if (wanted != 0 && inputs != wanted) {
      throw InputError(chart.place,
                       fmt::format("this kind of chart draws {} input(s), and {} has {}", wanted,
                                   in_quotes(name), inputs),
                       "Choose another kind");
    }
    if (!chart.x.empty()) require_figure(known_figures(run.problem), chart.x, chart.place);
    for (const std::string& figure : chart.y)
      require_figure(known_figures(run.problem), figure, chart.place);
  }
}

Results Study::run(const Plan& plan, const RunOptions& options) const {
  Results main = run_plan(experiment_, plan, options);
  Json drawn = {{"charts", Json::array()}};
  for (const ChartRequest& chart : plan.request.study.charts)
    drawn["charts"].push_back(chart_json(chart));
  const auto draw = [&](const Run& run, const Plan& its_plan, const Results& results) {
    (drawn["runs"][run.name] = chart_series(run.name, its_plan, results))["label"] = run.label;
  };
  draw(runs_[0], plan, main);
  for (auto run = runs_.begin() + 1; run != runs_.end(); ++run) {
    RunOptions beside{run->backend, options.rtl_dir, options.values_only, options.with_synthesis,
                      options.with_report};
    beside.progress = options.progress;
    const Plan variant = make_plan(run->problem, options.progress);
    const Results results = run_plan(experiment_for(variant.request), variant, beside);
    draw(*run, variant, results);
    (main.figures["variants"][run->name] = results.figures)["label"] = run->label;
    for (const std::string failure : results.figures["failures"])
      main.fail(fmt::format("Variant {}: {}", run->name, failure));
  }
  if (!drawn["charts"].empty()) main.series["study"] = std::move(drawn);
  if (plan.network.is_composite() && main.figures.contains("accuracy"))
    compare_with_plain(main, plan, options);
  return main;
}

}  // namespace cmacsim
