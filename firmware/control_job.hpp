// What the control firmware shares with the plant's peripheral and with the program that starts it.
#pragma once

#include <stdint.h>

#include "firmware/gain.hpp"
#include "firmware/plant_registers.h"

namespace cmac {

constexpr uint32_t kMaxAxes = 5;  // each is three of the network's inputs

// The registers that a tracking plant has beside those of plant_registers.h.
namespace plant {
enum Quantity : uint32_t {
  kWantedPosition,
  kWantedSpeed,
  kWantedAcceleration,
  kPosition,
  kSpeed,
  kEffort,  // write only
  kQuantities,
};
constexpr uint32_t kWantedQuantities = 3;
constexpr uint32_t kFirstAxis = 0x20;
constexpr uint32_t kAxisBytes = 0x20;

constexpr uint32_t offset_of(uint32_t axis, uint32_t quantity) {
  return kFirstAxis + axis * kAxisBytes + 4 * quantity;
}
}  // namespace plant

// A trial is one period of the wanted motion.
struct ControlSchedule {
  uint32_t trial_samples;
  uint32_t trials;
  uint32_t trials_before_change;  // of the load; as many as `trials` for no change

  constexpr uint32_t samples() const { return trials * trial_samples; }
  // The last trial with each load measures what has been learned, so it learns nothing.
  constexpr bool is_frozen(uint32_t trial) const {
    return trial + 1 == trials_before_change || trial + 1 == trials;
  }
};

// It has no pointers, so it is the same for every processor.
struct ControlJob {
  static constexpr uint32_t kMaxLead = 31;

  struct Input {
    int32_t low;
    Gain to_levels;
  };
  struct Axis {
    Gain proportional;
    Gain derivative;
    Gain effort_of_result;
    Gain error_of_effort;
    int32_t dead_zone;  // feedback up to this teaches nothing
    Input inputs[plant::kWantedQuantities];
  };

  ControlSchedule schedule;
  uint32_t lead;           // feedback corrects the output of so many steps before
  uint32_t feeds_forward;  // 0 for PD control alone
  uint32_t axis_count;
  Axis axes[kMaxAxes];
};

}  // namespace cmac
