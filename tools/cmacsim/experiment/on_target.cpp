#include "cmacsim/experiment/on_target.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cmacsim/cells/netlist.hpp"
#include "cmacsim/measure/energy.hpp"
#include "cmacsim/target/estimator.hpp"

namespace cmacsim {
namespace {

// An estimate that is over by this much is beyond its error.
constexpr double kClearlyOver = 1.3;
// Mapping so many times a part's RAM would take minutes, to no purpose.
constexpr double kHopeless = 16;

double fullest_share(const Footprint& footprint, const Device& device) {
  return device.is_cells() ? 0 : demands(footprint, device).front().share();
}

class TargetRun {
 public:
  TargetRun(const Plan& plan, const RunOptions& options, const TargetWork& work)
      : plan_(plan),
        options_(options),
        work_(work),
        target_(target_of(plan.scenario.target)),
        design_(plan.network.design(plan.scenario.accelerator)),
        guess_(estimate(design_, target_)) {}

  Results run(const Experiment& experiment) && {
    Json figures = {{"estimate", estimate_json()}};
    if (!work_.measured.is_null()) {
      figures.update(work_.measured);
    } else if (options_.with_synthesis && (target_.is_named || !work_.family.empty())) {
      synthesise_design();
      if (synthesis_) figures["synthesis"] = synthesis_json(*synthesis_, target_);
    }
    const Json fmax = figures.value("/synthesis/fmax_mhz"_json_pointer, Json());
    const bool is_users = plan_.request.has("platform.clock_mhz");
    double& clock_mhz = plan_.scenario.platform.clock_mhz;
    if (!is_users && !fmax.is_null()) {
      clock_mhz = whole_mhz(fmax);
    } else if (!is_users && target_.is_named && guess_.fmax_mhz) {
      clock_mhz = std::min(clock_mhz, whole_mhz(*guess_.fmax_mhz / kClearlyOver));
    }
    figures["clock"] = {{"mhz", clock_mhz},
                        {"source", is_users         ? "user"
                                   : fmax.is_null() ? "assumed"
                                                    : "target"}};

    Results results = experiment.run(plan_, options_);
    results.figures.update(figures);
    if (synthesis_ && target_.library && results.passed() && !results.network.weights.empty()) {
      show(options_.progress, "Simulating the gates", 0);
      const testbench::Job job = sample_job(plan_.scenario, plan_.data->train, results.network,
                                            kRowsOnGates, kRowsOnGates);
      results.figures["energy"] = measure_energy(plan_.scenario, job, target_, *synthesis_);
    }
    if (target_.is_named) judge_area(results);
    if (target_.is_named && is_users) judge_clock(results, fmax);
    if (!is_users && fmax.is_null()) flag_assumed_clock(results);
    return results;
  }

 private:
  Json estimate_json() const {
    Json json = footprint_json(guess_, target_);
    const Device* part = smallest_part(design_);
    json["smallest_part"] = part != nullptr ? Json(part->name) : Json();
    return json;
  }

  void synthesise_design() {
    const SynthesisOptions options{
        options_.rtl_dir, [&](const std::string& step) { show(options_.progress, step, 0); }};
    const double share = fullest_share(guess_, *target_.device);
    if (target_.is_named && share > kHopeless) return;
    const bool may_move = !target_.is_named && work_.family != "ice40";
    // Edited RTL may be any size.
    const bool cannot_fit = options_.rtl_dir.empty() && share > kClearlyOver;
    if (!may_move || (work_.family == "auto" && !cannot_fit))
      synthesis_ = synthesise(design_, target_, options);
    if (!may_move || (synthesis_ && synthesis_->misfit.empty())) return;
    target_.device = &kLargestEcp5;
    synthesis_ = synthesise(design_, target_, options);
  }

  void judge_area(Results& results) const {
    const bool is_measured = results.figures.contains("synthesis");
    std::string misfit = synthesis_ ? synthesis_->misfit : "";
    if (!is_measured) {
      // Blocks are counted, not fitted.
      Footprint least = guess_;
      least.used.logic_cells /= kClearlyOver;
      least.used.flip_flops /= kClearlyOver;
      if (!shortage(least, *target_.device).empty())
        misfit = "by estimate, " + shortage(guess_, *target_.device);
    }
    if (!misfit.empty()) {
      results.fail(
          fmt::format("The design does not fit: {}. cmacsim explore, with the same target, looks "
                      "for one that does.",
                      misfit));
    } else if (!is_measured && !target_.device->is_cells()) {
      results.leave_unchecked("target.device", "That the design fits is an estimate.");
    }
  }

  void judge_clock(Results& results, const Json& fmax) const {
    const double wanted = plan_.scenario.platform.clock_mhz;
    const double most =
        fmax.is_null() ? kClearlyOver * guess_.fmax_mhz.value_or(INFINITY) : fmax.get<double>();
    if (wanted > most) {
      results.fail(fmt::format(
          "platform.clock_mhz is {:g}, but on {} the design reaches {}{:.1f} MHz. Lower the clock, "
          "leave it out, or try a deeper accelerator.pipeline.",
          wanted, target_.name(), fmax.is_null() ? "an estimated " : "",
          fmax.is_null() ? most / kClearlyOver : most));
    } else if (fmax.is_null() && results.passed()) {
      results.leave_unchecked(
          "platform.clock_mhz",
          fmt::format("The design was not timed on {}, so it may not reach {:g} MHz.",
                      target_.name(), wanted));
    }
  }

  void flag_assumed_clock(Results& results) const {
    const Scenario& scenario = plan_.scenario;
    if (!results.figures.contains("/latency/deadline_misses"_json_pointer) &&
        !results.figures.contains("control"))
      return;
    results.leave_unchecked(
        "platform.clock_mhz",
        fmt::format("Deadlines were judged at {:g} MHz, which is only assumed. Set "
                    "platform.clock_mhz or target.device.",
                    scenario.platform.clock_mhz));
  }

  Plan plan_;
  const RunOptions& options_;
  const TargetWork& work_;
  Target target_;
  core::Design design_;
  Footprint guess_;
  std::optional<Synthesis> synthesis_;
};

}  // namespace

void declare_target(FigureNames& names, bool synthesises, bool has_cells) {
  const std::string sections = synthesises ? "{estimate,synthesis}." : "estimate.";
  const std::string resources = "{logic_cells,flip_flops,ram_blocks,dsp_blocks,single_port_rams}";
  const std::string blocks = fmt::format("{{{}}}", fmt::join(cells::block::kAll, ","));
  declare(names, {"clock.mhz", sections + "{,capacity.}" + resources,
                  sections + "{wrapper_cells,fmax_mhz}", sections + "area_by_block." + blocks});
  if (synthesises) declare(names, {"synthesis.{luts,multipliers}"});
  if (!has_cells) return;
  declare(names, {sections + "{area,macros}_um2", "energy.{,clock.}{recall,train}_nj",
                  "energy.by_{block,memory}." + blocks + ".{recall,train}_nj",
                  "energy.cycles_per_{recall,train}"});
}

Experiment on_target(const Experiment& experiment, const TargetWork& work) {
  Experiment held = experiment;
  held.figures = [experiment, work](const Problem& problem, Backend backend) {
    FigureNames names = experiment.figures(problem, backend);
    const Target target = target_of(problem.request.target);
    if (backend == Backend::kReference) return names;
    declare_target(names, target.is_named || !work.family.empty(), target.library != nullptr);
    return names;
  };
  held.run = [experiment, work](const Plan& plan, const RunOptions& options) {
    if (options.backend != Backend::kReference)
      return TargetRun(plan, options, work).run(experiment);
    Results results = experiment.run(plan, options);
    if (plan.scenario.target.chosen() != nullptr)
      results.leave_unchecked("target.device",
                              "The reference has no hardware to hold against the target.");
    return results;
  };
  return held;
}

}  // namespace cmacsim
