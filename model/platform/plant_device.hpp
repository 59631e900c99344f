// A plant as a peripheral, with sensors, actuators and a sampling interrupt. The registers are in
// firmware/control_job.hpp. An effort acts from the cycle in which it is applied, so the time that
// the firmware takes is a delay in the loop.
#pragma once

#include <functional>
#include <random>

#include "platform/interrupt_source.hpp"
#include "platform/plant_settings.hpp"
#include "platform/word_device.hpp"

namespace cmacsim::platform {

class PlantDevice final : public WordDevice {
 public:
  PlantDevice(const sc_core::sc_module_name& name, const model::Clock& clock, Plant plant,
              const PlantSettings& settings);

  // High from a sampling instant until kSample is read.
  LineState line(Cycle cycle) const;

  std::function<void(const PlantSample&)> on_sample;
  std::function<void(Cycle latency)> on_apply;  // from the instant of the latched sample

 private:
  using Readings = std::array<std::array<int32_t, cmac::plant::kEffort>, cmac::kMaxAxes>;

  bool read(uint32_t offset, uint32_t& value, Cycle cycle) override;
  bool write(uint32_t offset, uint32_t value, Cycle cycle) override;

  Cycle instant_of(uint64_t sample) const { return started_ + sample * settings_.sample_cycles; }
  void advance_to(Cycle cycle);
  void move_until(Cycle cycle);
  void take_sample();

  Plant plant_;
  PlantSettings settings_;
  double seconds_per_cycle_;
  std::mt19937 random_;

  Cycle started_ = model::kNever;
  Cycle now_ = 0;
  uint64_t samples_taken_ = 0;
  uint64_t samples_latched_ = 0;
  PerAxis positions_{};
  PerAxis speeds_{};
  PerAxis efforts_{};
  PerAxis next_efforts_{};
  PerAxis disturbances_{};
  double load_ = 0;
  Readings newest_{};
  Readings latched_{};
};

}  // namespace cmacsim::platform
