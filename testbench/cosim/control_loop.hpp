// Closes the loop: the control firmware on the RV32 processor, with a plant on its bus.
#pragma once

#include "platform/plant_settings.hpp"
#include "testbench/cosim/run_firmware.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim::testbench {

struct ControlLoop {
  core::Design design;
  std::vector<int32_t> initial_weights;  // empty for zeros
  platform::Plant plant;
  platform::PlantSettings settings;
  cmac::ControlJob controller;  // run_control_loop() fills in its schedule and network
  bool feeds_forward = true;    // false: PD control alone, which leaves the accelerator idle
};

struct ControlRecord {
  FirmwareResult firmware;
  std::vector<platform::PlantSample> samples;
  std::vector<int32_t> weights;  // as the firmware read them back at the end
  Histogram latency;  // from a sampling instant to its actuation, for each sample that was served
};

// Each back end has a plant of its own, and their motions are compared along with everything else.
ControlRecord run_control_loop(const ControlLoop& loop, const SimulationOptions& simulation,
                               Rv32Options options,
                               const std::function<void(double fraction_done)>& progress = {});

}  // namespace cmacsim::testbench
