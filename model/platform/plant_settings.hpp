#pragma once

#include <cstdint>

#include "platform/plants/plant.hpp"

namespace cmacsim::platform {

struct PlantSettings {
  cmac::ControlSchedule schedule;
  uint64_t sample_cycles;  // the plant's period is trial_samples of these
  double load;             // after the change
  double disturbance;      // the largest random effort, as a share of each actuator's limit
  uint32_t seed;
};

// The plant at a sampling instant, whether or not the firmware took that sample.
struct PlantSample {
  PerAxis errors;  // wanted position minus position
  PerAxis efforts;
};

}  // namespace cmacsim::platform
