// From a resolved scenario and its data to results. It writes no file and prints nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cmacsim/inspection.hpp"
#include "cmacsim/learner.hpp"
#include "support/progress.hpp"
#include "testbench/cosim/run_firmware.hpp"
#include "testbench/cosim/speed_up.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim {

enum class Backend { kBoth, kTlm, kRtl, kCore, kReference };
inline const std::vector<std::string> kBackendNames = {"both", "tlm", "rtl", "core", "reference"};

constexpr bool is_timed(Backend backend) { return backend < Backend::kCore; }

struct RunOptions {
  Backend backend = Backend::kBoth;
  bool with_reference = true;  // also train in double precision, to compare
  bool with_curve = true;      // also measure between epochs
  bool judges_fit = true;      // fail one that is clearly worse than the mean
  std::filesystem::path rtl_dir;
  std::filesystem::path waveform;
  bool values_only = false;
  std::function<void(const testbench::Operation&)> on_operation;
  testbench::Rv32Options rv32;  // its settings come from the scenario
  Progress progress;
};

struct CurvePoint {
  uint32_t epoch;
  double online;
  double frozen_train;
  double frozen_test;
};

// What one learner or back end reached.
struct Fit {
  std::vector<double> predictions;  // [test row][target]
  Rmse test;                        // weights frozen
  Rmse train;                       // weights frozen
  std::optional<Rmse> online;       // during the last epoch
  std::vector<CurvePoint> curve;
  double seconds = 0;
  std::optional<Rmse> free_run{};          // of a time series
  std::vector<double> free_run_outputs{};  // [test row][target]
  std::vector<double> online_outputs{};    // [training row][target], if there are charts to draw
  std::vector<double> slopes{};            // [test row][target][input], of a continuous basis
  uint32_t modules = 0;                    // of a sum of products
};

// The same network, trained on the start of the training rows and tested on their last fifth.
struct BlockTest {
  double rmse;
  double baseline_rmse;
};

// What only the RV32 processor can show.
struct Rv32Results {
  testbench::FirmwareResult firmware;
  std::optional<std::array<uint32_t, 8>> counters_of_recalls{};  // by cmac::Counter
  std::optional<testbench::SpeedUp> speed_up{};
};

struct Results {
  Backend backend = Backend::kBoth;
  bool values_only = false;
  ScaledNetwork network;               // trained; no weights on the reference or after a crash
  std::optional<core::Design> design;  // except on the reference
  std::optional<Fit> fit;              // of the back end, if its firmware finished
  std::optional<Fit> reference;
  std::optional<testbench::JobResult> timing;  // without its outputs and weights
  Rmse baseline;                               // of answering with the training rows' mean
  std::optional<Rmse> free_run_baseline;       // the same for a series' outputs, never their steps
  std::optional<BlockTest> block_test;         // if the rows may be a log
  uint64_t clamped_inputs = 0;                 // values in the data, each counted once
  uint64_t saturated_weights = 0;              // updates that met the end of the range
  std::optional<Rv32Results> rv32;
  std::optional<double> batch_rate_limit;
  std::optional<Inspection> inspection;
  std::shared_ptr<const Json> variants;  // their results, by name; see Study
  std::shared_ptr<const Json> charts;
  std::shared_ptr<const Results> plain;  // what a composite network is compared with
  std::vector<std::string> notes;
  std::vector<std::string> failures;  // each makes the verdict "fail"
};

// Timed back ends fork, so call it with them only while the process has one thread.
// Throws InputError and ToolError.
Results evaluate(const Scenario& resolved, const Dataset& data, const RunOptions& options);

testbench::Job job_for(const Scenario& resolved, const Dataset& data, const ScaledNetwork& network,
                       const core::Design& design);
testbench::SimulationOptions simulation_options(const Scenario& scenario,
                                                const RunOptions& options);

}  // namespace cmacsim
