#pragma once

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"

namespace cmacsim {

constexpr int kResultsFormat = 1;

// The content of results.json, before judge() applies the scenario's expectations.
Json results_json(const Scenario& resolved, const Dataset& data, const Results& results);

// min, p50, p99 and max. A percentile is the least value that at least that share does not exceed.
Json latency_json(const testbench::Histogram& histogram);

}  // namespace cmacsim
