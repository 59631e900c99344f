#include "platform/plant_device.hpp"

#include <algorithm>
#include <cmath>

namespace cmacsim::platform {
namespace {

namespace axes = cmac::plant;

constexpr double kRegisterOne = 1 << CMACSIM_PLANT_FRACTION_BITS;

int32_t sensor_reading(double value) {
  return std::clamp<double>(std::round(value * kRegisterOne), -INT32_MAX, INT32_MAX);
}

std::pair<uint32_t, uint32_t> axis_and_quantity(uint32_t offset) {
  return {(offset - axes::kFirstAxis) / axes::kAxisBytes, offset % axes::kAxisBytes / 4};
}

}  // namespace

PlantDevice::PlantDevice(const sc_core::sc_module_name& name, const model::Clock& clock,
                         Plant plant, const PlantSettings& settings)
    : WordDevice(name, clock),
      plant_(std::move(plant)),
      settings_(settings),
      random_(settings.seed),
      next_actuators_(plant_.resting_actuators()),
      disturbances_(plant_.actuators.size()) {
  sample_.actuators = next_actuators_;
}

LineState PlantDevice::line(Cycle cycle) const {
  const Cycle due = std::min(instant_of(samples_latched_), model::kNever);
  return {cycle >= due, cycle >= due ? model::kNever : due};
}

std::optional<size_t> PlantDevice::actuator_at(uint32_t offset) const {
  const auto [axis, quantity] = axis_and_quantity(offset);
  const bool is_effort =
      plant_.tracking() != nullptr && axis < cmac::kMaxAxes && quantity == axes::kEffort;
  const size_t number = is_effort ? axis : (offset - CMACSIM_PLANT_ACTUATORS) / 4;
  return offset % 4 == 0 && number < plant_.actuators.size() ? std::optional(number) : std::nullopt;
}

bool PlantDevice::peek(uint32_t offset, uint32_t& value, Cycle /*cycle*/) {
  const auto [axis, quantity] = axis_and_quantity(offset);
  const uint32_t sensor = (offset - CMACSIM_PLANT_SENSORS) / 4;
  if (offset == CMACSIM_PLANT_START || offset == CMACSIM_PLANT_APPLY) {
    value = 0;
  } else if (offset == CMACSIM_PLANT_SAMPLE) {
    value = samples_latched_ - 1;
  } else if (offset == CMACSIM_PLANT_REWARD) {
    value = sensor_reading(latched_.reward);
  } else if (offset == CMACSIM_PLANT_EPISODE) {
    value = latched_.episode;
  } else if (const auto actuator = actuator_at(offset)) {
    value = sensor_reading(next_actuators_[*actuator]);
  } else if (sensor < plant_.sensors.size()) {
    value = latched_.sensors[sensor];
  } else if (plant_.tracking() != nullptr && axis < plant_.actuators.size() &&
             quantity < axes::kEffort) {
    value = quantity < axes::kPosition ? latched_.wanted[axis][quantity]
                                       : latched_.sensors[2 * axis + quantity - axes::kPosition];
  } else {
    return false;
  }
  return offset % 4 == 0;
}

bool PlantDevice::read(uint32_t offset, uint32_t& value, Cycle cycle) {
  if (offset == CMACSIM_PLANT_SAMPLE) {
    if (!instance_) return false;
    take_samples_until(cycle);
    if (samples_latched_ != samples_taken_) {
      latched_ = newest_;
      newest_.reward = 0;
      if (on_latch) on_latch(samples_taken_ - samples_latched_ - 1);
      samples_latched_ = samples_taken_;
    }
  }
  return peek(offset, value, cycle);
}

bool PlantDevice::write(uint32_t offset, uint32_t value, Cycle cycle) {
  if (offset == CMACSIM_PLANT_START && !instance_) {
    instance_.emplace(plant_, settings_.seed);
    started_ = now_ = cycle;
    return true;
  }
  if (offset == CMACSIM_PLANT_APPLY && samples_latched_ != 0) {
    take_samples_until(cycle);
    move_until(cycle);
    sample_.actuators = next_actuators_;
    if (on_apply) on_apply(cycle - instant_of(samples_latched_ - 1), next_actuators_);
    return true;
  }
  const auto number = actuator_at(offset);
  if (!number) return false;
  const Signal& actuator = plant_.actuators[*number];
  next_actuators_[*number] =
      std::clamp(static_cast<int32_t>(value) / kRegisterOne, actuator.low, actuator.high);
  return true;
}

void PlantDevice::take_samples_until(Cycle cycle) {
  for (; instant_of(samples_taken_) <= cycle; ++samples_taken_) {
    move_until(instant_of(samples_taken_));
    // The end of an episode stays the newest sample until the firmware has seen it.
    if (!is_between_episodes() || samples_latched_ == samples_taken_) take_sample();
  }
}

void PlantDevice::move_until(Cycle cycle) {
  const Cycle from = std::exchange(now_, cycle);
  if (is_between_episodes()) return;
  cycles_moved_ += cycle - from;
  std::vector<double> efforts = sample_.actuators;
  for (size_t n = 0; n < efforts.size(); ++n) efforts[n] += disturbances_[n];
  instance_->step(settings_.sample_seconds * cycles_moved_ / settings_.sample_cycles, efforts);
}

void PlantDevice::follow_episode(bool is_first) {
  if (is_first || is_between_episodes()) {
    instance_->restart();
    sample_.actuators = plant_.resting_actuators();
    sample_.episode = CMACSIM_RUNNING;
    sample_.reward = steps_ = 0;
  } else if (instance_->judge(sample_.reward)) {
    sample_.episode = CMACSIM_ENDED;
  } else if (++steps_ == settings_.most_steps) {
    sample_.episode = CMACSIM_CUT_OFF;
  }
  newest_.reward += sample_.reward;
  newest_.episode = sample_.episode;
}

void PlantDevice::take_sample() {
  if (plant_.task() != nullptr) follow_episode(samples_taken_ == 0);
  if (samples_taken_ == settings_.load_from) instance_->set_load(settings_.load);
  instance_->sense(sample_.sensors);
  std::transform(sample_.sensors.begin(), sample_.sensors.end(), newest_.sensors.begin(),
                 sensor_reading);
  for (size_t n = 0; n < plant_.actuators.size(); ++n) {
    const Signal& actuator = plant_.actuators[n];
    disturbances_[n] = settings_.disturbance * std::max(actuator.high, -actuator.low) *
                       (std::ldexp(random_(), -31) - 1);
    if (plant_.tracking() == nullptr) continue;
    const Motion wanted =
        plant_.wanted(n, settings_.sample_seconds * (samples_taken_ % settings_.trial_samples));
    std::transform(wanted.begin(), wanted.end(), newest_.wanted[n].begin(), sensor_reading);
  }
  if (on_sample) on_sample(sample_);
}

}  // namespace cmacsim::platform
