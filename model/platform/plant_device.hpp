// A plant as a peripheral, with sensors, actuators and a sampling interrupt. The registers are in
// firmware/plant_registers.h and control_job.hpp. An actuator acts from the cycle in which it is
// applied, so the time that the firmware takes is a delay in the loop.
//
// The plant is stepped to each sampling instant and each application, so those alone decide its
// motion.
#pragma once

#include <functional>
#include <optional>
#include <random>

#include "firmware/control_job.hpp"
#include "platform/interrupt_source.hpp"
#include "platform/plant_settings.hpp"
#include "platform/word_device.hpp"

namespace cmacsim::platform {

class PlantDevice final : public WordDevice {
 public:
  PlantDevice(const sc_core::sc_module_name& name, const model::Clock& clock, Plant plant,
              const PlantSettings& settings);

  // High from a sampling instant until that is latched.
  LineState line(Cycle cycle) const;

  std::function<void(const PlantSample&)> on_sample;
  std::function<void(uint64_t skipped)> on_latch;
  // The latency is from the instant of the latched sample.
  std::function<void(Cycle latency, const std::vector<double>& actuators)> on_apply;

 private:
  struct Readings {
    std::array<int32_t, CMACSIM_PLANT_MAX_SENSORS> sensors{};
    std::array<std::array<int32_t, cmac::plant::kWantedQuantities>, cmac::kMaxAxes> wanted{};
    double reward = 0;
    cmacsim_episode episode = CMACSIM_RUNNING;
  };

  bool read(uint32_t offset, uint32_t& value, Cycle cycle) override;
  bool write(uint32_t offset, uint32_t value, Cycle cycle) override;
  bool peek(uint32_t offset, uint32_t& value, Cycle cycle) override;

  Cycle instant_of(uint64_t sample) const { return started_ + sample * settings_.sample_cycles; }
  bool is_between_episodes() const { return sample_.episode != CMACSIM_RUNNING; }
  std::optional<size_t> actuator_at(uint32_t offset) const;
  void take_samples_until(Cycle cycle);
  void move_until(Cycle cycle);
  void take_sample();
  void follow_episode(bool is_first);

  Plant plant_;
  PlantSettings settings_;
  std::optional<PlantInstance> instance_;  // from the start
  std::mt19937 random_;

  Cycle started_ = model::kNever;
  Cycle now_ = 0;
  Cycle cycles_moved_ = 0;  // it stands still between episodes
  uint64_t samples_taken_ = 0;
  uint64_t samples_latched_ = 0;
  uint32_t steps_ = 0;  // of the episode
  PlantSample sample_;
  std::vector<double> next_actuators_;
  std::vector<double> disturbances_;
  Readings newest_;
  Readings latched_;
};

}  // namespace cmacsim::platform
