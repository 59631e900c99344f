// Between a plan and a simulation of it: the options that go in, and the figures that come out.
#pragma once

#include "cmacsim/measure/results.hpp"
#include "testbench/harness/job.hpp"
#include "testbench/harness/simulation_options.hpp"

namespace cmacsim {

testbench::SimulationOptions simulation_options(const Scenario& scenario,
                                                const RunOptions& options);
// `network` is trained and tested on the rows of `data`.
testbench::Job job_for(const Scenario& scenario, const Dataset& data, const Network& network,
                       const core::Design& design);

// Cycles, the comparison of the back ends, and any failure.
void add_simulation(Results& results, const testbench::SimulationResult& simulation,
                    const RunOptions& options);
void declare_simulation(FigureNames& names, Backend backend);

// The latency of recalls, and misses of the scenario's deadline.
void add_latency(Results& results, const testbench::Histogram& recall,
                 const testbench::Histogram& end_to_end, const PlatformSection& platform);
void declare_latency(FigureNames& names, const Request& request);

// Its least, median, 99th percentile and most, as kPercentiles names them.
Json latency_json(const testbench::Histogram& histogram);
inline const std::string kPercentiles = ".{min,p50,p99,max}";

}  // namespace cmacsim
