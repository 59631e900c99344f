// What every simulation takes and gives, whatever software it runs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "firmware/train_and_test.hpp"
#include "support/backend.hpp"
#include "support/errors.hpp"
#include "testbench/rtl_backend/rtl_cache.hpp"

namespace cmacsim::testbench {

struct SimulationOptions : RtlOptions {
  Backend backend = Backend::kBoth;  // a timed one
  uint64_t waveform_from = 0;        // the cycles that the waveform records
  uint64_t waveform_until = UINT64_MAX / 2;
  std::filesystem::path model_waveform;  // a VCD file for the model to write; empty: none
  bool stop_at_mismatch = false;
  bool values_only = false;  // compare results and weights, but no cycles
  int power_up_seed = 1;     // of the RTL's random state before reset
  double clock_mhz = 100;    // only the waveform shows it
  // Both are called in a back end's process. The pins take the place of the verilated RTL's.
  std::function<std::unique_ptr<Pins>()> make_pins;
  std::function<void(cmac::Milestone)> on_milestone;
  uint32_t bus_wait_states = 0;
  uint32_t stream_stall_percent = 0;  // of cycles in which the DMA holds up each stream

  // Results are the model's, unless the RTL runs alone or may keep other times.
  bool reports_rtl() const {
    return backend == Backend::kRtl || (backend == Backend::kBoth && values_only);
  }
};

struct CyclePair {
  uint64_t operation;
  uint64_t model;
  uint64_t rtl;
};

struct Comparison {
  uint64_t operations = 0;
  uint64_t value_mismatches = 0;
  uint64_t cycle_mismatches = 0;
  std::string first_mismatch;         // the event, its cycle and both values
  uint64_t first_mismatch_cycle = 0;  // the largest number if that event has no time
  std::string first_access_mismatch;  // the first that the processor could see, if any
  uint64_t first_access_mismatch_cycle = 0;
  // The plants had been given the same until then, so the back ends are not to blame.
  bool plant_differs_first = false;
  std::vector<CyclePair> end_cycles;  // of evenly spaced operations
};

struct SimulationResult {
  std::optional<Comparison> comparison;  // with both back ends
  // Processor time of the simulation alone, for each back end that ran.
  std::optional<double> tlm_seconds;
  std::optional<double> rtl_seconds;
  uint64_t cycles = 0;
  std::string failure;  // why the software did not finish on a back end; empty if it did
  std::string text;     // what the software said on the back end that is reported

  bool passed() const {
    return failure.empty() &&
           (!comparison || comparison->value_mismatches + comparison->cycle_mismatches == 0);
  }
};

}  // namespace cmacsim::testbench
