#include "platform/plant_device.hpp"

#include <algorithm>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

namespace cmacsim::platform {
namespace {

namespace registers = cmac::plant;

constexpr double kRegisterOne = 1 << registers::kFractionBits;

int32_t sensor_reading(double value) {
  if (!std::isfinite(value)) {
    throw std::runtime_error("the plant's motion is no longer finite; lower the gains");
  }
  return std::clamp<double>(std::round(value * kRegisterOne), -INT32_MAX, INT32_MAX);
}

// The axis is past the last if the offset is none of theirs.
std::pair<uint32_t, uint32_t> axis_and_quantity(uint32_t offset) {
  const uint32_t axis = (offset - registers::kFirstAxis) / registers::kAxisBytes;
  return {offset % 4 == 0 ? axis : cmac::kMaxAxes, offset % registers::kAxisBytes / 4};
}

}  // namespace

PlantDevice::PlantDevice(const sc_core::sc_module_name& name, const model::Clock& clock,
                         Plant plant, const PlantSettings& settings)
    : WordDevice(name, clock),
      plant_(std::move(plant)),
      settings_(settings),
      seconds_per_cycle_(plant_.period / settings.schedule.trial_samples / settings.sample_cycles),
      random_(settings.seed) {
  for (size_t axis = 0; axis < plant_.axes.size(); ++axis) {
    positions_.at(axis) = plant_.wanted(axis, 0)[registers::kWantedPosition];
    speeds_[axis] = plant_.wanted(axis, 0)[registers::kWantedSpeed];
  }
}

LineState PlantDevice::line(Cycle cycle) const {
  const Cycle due = std::min(instant_of(samples_latched_), model::kNever);
  return {cycle >= due, cycle >= due ? model::kNever : due};
}

bool PlantDevice::read(uint32_t offset, uint32_t& value, Cycle cycle) {
  if (offset == registers::kSample && started_ != model::kNever) {
    advance_to(cycle);
    latched_ = newest_;
    samples_latched_ = samples_taken_;
    value = samples_latched_ - 1;
    return true;
  }
  const auto [axis, quantity] = axis_and_quantity(offset);
  if (axis >= plant_.axes.size() || quantity >= registers::kEffort) return false;
  value = latched_[axis][quantity];
  return true;
}

bool PlantDevice::write(uint32_t offset, uint32_t value, Cycle cycle) {
  if (offset == registers::kStart && started_ == model::kNever) {
    started_ = now_ = cycle;
    return true;
  }
  if (offset == registers::kApply && samples_latched_ != 0) {
    advance_to(cycle);
    efforts_ = next_efforts_;
    if (on_apply) on_apply(cycle - instant_of(samples_latched_ - 1));
    return true;
  }
  const auto [axis, quantity] = axis_and_quantity(offset);
  if (axis >= plant_.axes.size() || quantity != registers::kEffort) return false;
  const double limit = plant_.axes[axis].effort_limit;
  next_efforts_[axis] = std::clamp(static_cast<int32_t>(value) / kRegisterOne, -limit, limit);
  return true;
}

void PlantDevice::advance_to(Cycle cycle) {
  while (instant_of(samples_taken_) <= cycle) {
    move_until(instant_of(samples_taken_));
    take_sample();
  }
  move_until(cycle);
}

void PlantDevice::move_until(Cycle cycle) {
  constexpr double kLongestStep = 0.002;  // seconds
  using State = std::array<double, 2 * cmac::kMaxAxes>;
  PerAxis efforts = efforts_;
  for (size_t axis = 0; axis < efforts.size(); ++axis) efforts[axis] += disturbances_[axis];
  const auto split = [](const State& state, PerAxis& positions, PerAxis& speeds) {
    std::copy_n(state.begin(), positions.size(), positions.begin());
    std::copy_n(state.begin() + positions.size(), speeds.size(), speeds.begin());
  };
  const auto joined = [](const PerAxis& first, const PerAxis& second) {
    State state;
    std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), state.begin()));
    return state;
  };
  const auto dynamics = [&](const State& state, State& change, double /*time*/) {
    PerAxis positions;
    PerAxis speeds;
    split(state, positions, speeds);
    change = joined(speeds, plant_.accelerations(positions, speeds, efforts, load_));
  };
  const double seconds = (cycle - now_) * seconds_per_cycle_;
  now_ = cycle;
  const auto steps = static_cast<uint64_t>(std::ceil(seconds / kLongestStep));
  State state = joined(positions_, speeds_);
  boost::numeric::odeint::runge_kutta4<State> stepper;
  for (uint64_t step = 0; step < steps; ++step)
    stepper.do_step(dynamics, state, 0, seconds / steps);
  split(state, positions_, speeds_);
}

void PlantDevice::take_sample() {
  const cmac::ControlSchedule& schedule = settings_.schedule;
  const uint64_t number = samples_taken_++;
  const double time = plant_.period * (number % schedule.trial_samples) / schedule.trial_samples;
  if (number / schedule.trial_samples >= schedule.trials_before_change) load_ = settings_.load;
  PlantSample sample{{}, efforts_};
  for (size_t axis = 0; axis < plant_.axes.size(); ++axis) {
    const Motion wanted = plant_.wanted(axis, time);
    std::transform(wanted.begin(), wanted.end(), newest_[axis].begin(), sensor_reading);
    newest_[axis][registers::kPosition] = sensor_reading(positions_[axis]);
    newest_[axis][registers::kSpeed] = sensor_reading(speeds_[axis]);
    sample.errors[axis] = wanted[registers::kWantedPosition] - positions_[axis];
    disturbances_[axis] =
        settings_.disturbance * plant_.axes[axis].effort_limit * (std::ldexp(random_(), -31) - 1);
  }
  if (on_sample && number < schedule.samples()) on_sample(sample);
}

}  // namespace cmacsim::platform
