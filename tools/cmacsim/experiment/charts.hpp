// What a request's [charts] draw.
#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

// The names of those that it shows.
std::vector<std::string> runs_of(const ChartRequest& chart);
// The inputs that a chart's data must have, or 0 for any number.
size_t inputs_drawn(ChartKind kind);

Json chart_json(const ChartRequest& chart);
// What the charts that show the run of this name need of it.
Json chart_series(const std::string& name, const Plan& plan, const Results& results);

}  // namespace cmacsim
