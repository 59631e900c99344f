// What a learner reached on a data set, as figures, series and tables.
#pragma once

#include <optional>

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

struct Fit {
  std::vector<double> predictions;  // [test row][target]
  Rmse test;                        // weights frozen
  Rmse train;                       // weights frozen
  std::optional<Rmse> online;       // during the last epoch
  Json curve = Json::object();      // lists of those three by epoch
  double seconds = 0;
  std::optional<Rmse> free_run;          // of a time series
  std::vector<double> free_run_outputs;  // [test row][target]
  std::vector<double> slopes;            // [test row][target][input], of a continuous basis
};

// Stages predictions.csv, free_run.csv and slopes.csv too, as far as they apply.
void add_accuracy(Results& results, const Dataset& data, const Fit& fit,
                  const std::optional<Fit>& reference, const RunOptions& options);
void declare_accuracy(FigureNames& names, const Dataset& data);

}  // namespace cmacsim
