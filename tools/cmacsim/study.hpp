// Runs a scenario's [variants], and gathers what its [charts] draw.
#pragma once

#include <memory>
#include <vector>

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"

namespace cmacsim {

class Study {
 public:
  // Checks every variant, chart and bound before any time is spent. Throws InputError.
  Study(const Scenario& given, const Dataset& data, const RunOptions& options);

  // Gives `main` its variants and charts, and their failures. Throws as evaluate() does.
  void run(Results& main) const;

 private:
  struct Run {
    std::string name;
    std::string label;
    Scenario scenario;
    std::shared_ptr<const Dataset> own_data;  // empty for the main run
    Backend backend;
  };

  const Dataset& data_of(const Run& run) const { return run.own_data ? *run.own_data : data_; }
  Run& run_named(const std::string& name, const std::string& place);
  void check_chart(const ChartRequest& chart);
  Json chart_series(const Run& run, const Results& results) const;

  const Dataset& data_;
  RunOptions options_;
  std::vector<ChartRequest> charts_;
  std::vector<Run> runs_;  // the main run first
};

}  // namespace cmacsim
