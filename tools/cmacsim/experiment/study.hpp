// A request's main run, and those that stand beside it: its [variants], and the plain network that
// a composite one is compared with. Each is the same request with overrides.
#pragma once

#include "cmacsim/experiment/on_target.hpp"

namespace cmacsim {

// A fit, a loop with a plant, or the hardware alone, on the request's target. Throws InputError.
Experiment experiment_for(const Request& request, const TargetWork& work = {});

// Throws InputError and ToolError.
Results run_plan(const Experiment& experiment, const Plan& plan, const RunOptions& options);

class Study {
 public:
  // Checks every variant, chart and bound before any time is spent. Throws InputError.
  Study(const Problem& problem, Experiment experiment, Backend backend);

  // The names of those that run() may give.
  const FigureNames& figures() const { return figures_; }
  // `plan` is the problem's.
  Results run(const Plan& plan, const RunOptions& options) const;

 private:
  struct Run {
    std::string name;
    std::string label;
    Problem problem;
    Backend backend;
  };

  Run& run_named(const std::string& name, const std::string& place);
  void check_chart(const ChartRequest& chart);

  Experiment experiment_;
  std::vector<Run> runs_;  // the main run first
  FigureNames figures_;
};

}  // namespace cmacsim
