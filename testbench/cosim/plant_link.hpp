// Puts a plant on the bus of any firmware. Each back end has an instance of its own, and their
// motions are compared along with everything else.
#pragma once

#include "platform/plant_settings.hpp"
#include "testbench/cosim/run_firmware.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim::testbench {

struct PlantRecord {
  static constexpr size_t kMostSamples = 2'000'000;

  FirmwareResult firmware;
  std::vector<platform::PlantSample> samples;  // the first kMostSamples
  Histogram latency;                           // from a sampling instant to each actuation
  uint64_t missed_samples = 0;                 // that passed between two which were latched
};

// As run_firmware(). If the plant is at fault, the simulation's failure says so, and there is no
// comparison.
PlantRecord run_with_plant(const core::Design& design, const SimulationOptions& simulation,
                           const Rv32Options& options, Firmware firmware,
                           const platform::Plant& plant, const platform::PlantSettings& settings,
                           const std::function<void(const platform::PlantSample&)>& on_sample = {});

}  // namespace cmacsim::testbench
