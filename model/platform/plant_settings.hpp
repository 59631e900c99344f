#pragma once

#include <cstdint>
#include <vector>

#include "firmware/plant_registers.h"
#include "platform/plants/plant.hpp"

namespace cmacsim::platform {

struct PlantSettings {
  uint64_t sample_cycles = 0;
  double sample_seconds = 0;
  uint32_t seed = 1;
  double disturbance = 0;  // the largest random effort, as a share of each actuator's limit
  // Of a tracking plant
  uint64_t trial_samples = 0;
  uint64_t load_from = UINT64_MAX;  // the first sample with the load
  double load = 0;
  // Of a task
  uint32_t most_steps = 0;  // in an episode
};

// The plant at a sampling instant, whether or not the firmware took that sample.
struct PlantSample {
  std::vector<double> sensors;
  std::vector<double> actuators;
  double reward = 0;
  cmacsim_episode episode = CMACSIM_RUNNING;
};

}  // namespace cmacsim::platform
