// A plant behind the C interface of firmware/cmacsim_plant.h, built in or the user's. Every call
// into it is guarded and its answers are checked. It knows nothing of SystemC: PlantDevice makes a
// peripheral of it.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "firmware/cmacsim_plant.h"
#include "platform/plants/guard.hpp"

namespace cmacsim::platform {

// Position, speed and acceleration.
using Motion = std::array<double, 3>;

struct Signal {
  std::string name;
  std::string unit;
  double low;
  double high;
};

class Plant {
 public:
  // A built-in plant's name, or the path of a library. Throws std::invalid_argument, with the
  // remedy, and PlantFault.
  explicit Plant(const std::string& name_or_path);
  static bool is_path(const std::string& name);

  double sample_hz() const { return calls_->sample_hz; }
  const cmacsim_tracking* tracking() const { return calls_->tracking; }
  const cmacsim_task* task() const { return calls_->task; }
  Motion wanted(size_t axis, double time) const;
  // As near to 0 as each can be.
  std::vector<double> resting_actuators() const;

  std::vector<Signal> sensors;
  std::vector<Signal> actuators;
  std::vector<double> actions;  // of a task: [action][actuator]

 private:
  friend class PlantInstance;
  void check_description() const;

  const cmacsim_plant* calls_ = nullptr;
};

// Its members throw PlantFault.
class PlantInstance {
 public:
  PlantInstance(Plant plant, uint32_t seed);
  PlantInstance(const PlantInstance&) = delete;
  PlantInstance& operator=(const PlantInstance&) = delete;
  ~PlantInstance();

  void step(double time, const std::vector<double>& actuators);
  void sense(std::vector<double>& sensors);
  void set_load(double load);
  void restart();
  // Returns whether the episode has ended.
  bool judge(double& reward);

 private:
  Plant plant_;
  void* state_ = nullptr;
  double time_ = 0;
};

}  // namespace cmacsim::platform
