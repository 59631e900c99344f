#include "platform/plants/plant.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "cmac_registers.h"
#include "firmware/control_job.hpp"
#include "platform/plants/built_in.hpp"
#include "support/text.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kLargestQuantity = INT16_MAX;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw PlantFault(otherwise);
}

const cmacsim_plant* built_in(const std::string& wanted) {
  std::vector<std::string> names;
  for (const auto& [name, plant] : kBuiltInPlants) {
    if (name == wanted) return plant();
    names.emplace_back(name);
  }
  throw std::invalid_argument(
      fmt::format("there is no {}; use \"{}\", or the path of your own library", in_quotes(wanted),
                  fmt::join(names, "\" or \"")));
}

// The library stays loaded.
const cmacsim_plant* loaded(const std::string& path) {
  void* library = nullptr;
  guarded("start-up code", [&] { library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); });
  if (library == nullptr) {
    throw std::invalid_argument(fmt::format(
        "the plant cannot be loaded ({}); build it as a shared library for this computer",
        printable(dlerror())));
  }
  const auto entry =
      reinterpret_cast<decltype(&cmacsim_get_plant)>(dlsym(library, "cmacsim_get_plant"));
  require(entry != nullptr, "it has no cmacsim_get_plant(), which cmacsim_plant.h declares");
  const cmacsim_plant* plant = nullptr;
  guarded("cmacsim_get_plant()", [&] { plant = entry(); });
  require(plant != nullptr, "its cmacsim_get_plant() gives null");
  return plant;
}

bool is_range(double low, double high) {
  return -kLargestQuantity <= low && low < high && high <= kLargestQuantity;
}

}  // namespace

bool Plant::is_path(const std::string& name) {
  return name.find('/') != std::string::npos || ends_with(name, ".so");
}

Plant::Plant(const std::string& name_or_path)
    : calls_(is_path(name_or_path) ? loaded(name_or_path) : built_in(name_or_path)) {
  require(calls_->version == CMACSIM_PLANT_VERSION,
          fmt::format("its version is {}; set that to CMACSIM_PLANT_VERSION, and build it again",
                      calls_->version));
  require(calls_->sensor_count - 1 < CMACSIM_PLANT_MAX_SENSORS &&
              calls_->actuator_count - 1 < CMACSIM_PLANT_MAX_ACTUATORS,
          "it must have 1 to 32 sensors and 1 to 8 actuators");
  require(calls_->sensors != nullptr && calls_->actuators != nullptr,
          "a list of signals is null; point sensors and actuators at their arrays");
  guarded("list of signals", [&] {
    for (uint32_t n = 0; n < calls_->sensor_count + calls_->actuator_count; ++n) {
      const bool senses = n < calls_->sensor_count;
      const cmacsim_signal& signal =
          senses ? calls_->sensors[n] : calls_->actuators[n - calls_->sensor_count];
      (senses ? sensors : actuators)
          .push_back(
              {signal.name, signal.unit != nullptr ? signal.unit : "", signal.low, signal.high});
    }
  });
  check_description();
  if (task() != nullptr)
    actions.assign(task()->actions, task()->actions + task()->action_count * actuators.size());
}

std::vector<double> Plant::resting_actuators() const {
  std::vector<double> values;
  values.reserve(actuators.size());
  for (const Signal& actuator : actuators)
    values.push_back(std::clamp(0.0, actuator.low, actuator.high));
  return values;
}

void Plant::check_description() const {
  for (const auto* signals : {&sensors, &actuators}) {
    for (const Signal& signal : *signals) {
      require(is_range(signal.low, signal.high),
              in_quotes(signal.name) +
                  " needs a low under its high, both within +-32767; use another unit");
    }
  }
  require(calls_->create && calls_->step && calls_->sense, "it lacks create(), step() or sense()");
  require(sample_hz() > 0 && std::isfinite(sample_hz()), "its sample_hz must be above 0");
  if (const cmacsim_tracking* motion = tracking()) {
    require(motion->period > 0 && std::isfinite(motion->period) && motion->kp && motion->kd &&
                motion->wanted,
            "its tracking needs a period, gains and wanted()");
    require(actuators.size() <= cmac::kMaxAxes && sensors.size() >= 2 * actuators.size(),
            "its tracking takes up to 5 actuators, each with two sensors");
  }
  if (const cmacsim_task* goal = task()) {
    require(
        goal->action_count - 1 < CMAC_MAX_OUTPUTS && goal->actions && goal->restart && goal->judge,
        "its task needs 1 to 8 actions, restart() and judge()");
    require(is_range(goal->lowest_value, goal->highest_value),
            "its task needs a lowest_value under its highest, both within +-32767");
  }
}

Motion Plant::wanted(size_t axis, double time) const {
  Motion motion{};
  guarded("wanted()", [&] { tracking()->wanted(axis, time, motion.data()); });
  for (const double value : motion) {
    if (!(std::abs(value) <= kLargestQuantity))
      throw PlantFault(fmt::format("its wanted() gives {} at {:g} s", value, time));
  }
  return motion;
}

PlantInstance::PlantInstance(Plant plant, uint32_t seed) : plant_(std::move(plant)) {
  guarded("create()", [&] { state_ = plant_.calls_->create(seed); });
}

PlantInstance::~PlantInstance() {
  try {
    if (plant_.calls_->destroy != nullptr)
      guarded("destroy()", [&] { plant_.calls_->destroy(state_); });
  } catch (const PlantFault&) {
    return;  // every result is in by now
  }
}

void PlantInstance::step(double time, const std::vector<double>& actuators) {
  if (time > time_) guarded("step()", [&] { plant_.calls_->step(state_, time, actuators.data()); });
  time_ = time;
}

void PlantInstance::sense(std::vector<double>& sensors) {
  sensors.assign(plant_.sensors.size(), NAN);
  guarded("sense()", [&] { plant_.calls_->sense(state_, sensors.data()); });
  for (size_t n = 0; n < sensors.size(); ++n) {
    if (std::abs(sensors[n]) <= kLargestQuantity) continue;
    const std::string sensor = in_quotes(plant_.sensors[n].name);
    if (std::isnan(sensors[n]))
      throw PlantFault(fmt::format("its sensor {} reads NaN at {:g} s, or sense() does not set it",
                                   sensor, time_));
    throw PlantFault(
        fmt::format("its sensor {} reads {:g} at {:g} s, beyond +-32767; use another unit or, if "
                    "the loop is unstable, lower the gains",
                    sensor, sensors[n], time_));
  }
}

void PlantInstance::set_load(double load) {
  guarded("set_load()", [&] { plant_.tracking()->set_load(state_, load); });
}

void PlantInstance::restart() {
  guarded("restart()", [&] { plant_.task()->restart(state_); });
}

bool PlantInstance::judge(double& reward) {
  int has_ended = 0;
  reward = 0;
  guarded("judge()", [&] { has_ended = plant_.task()->judge(state_, &reward); });
  if (!std::isfinite(reward))
    throw PlantFault(fmt::format("its reward is {} at {:g} s", reward, time_));
  return has_ended != 0;
}

}  // namespace cmacsim::platform
