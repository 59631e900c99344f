// A mechanism to be controlled, and the motion that it should follow. It knows nothing of SystemC:
// PlantDevice makes a peripheral of it.
#pragma once

#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "firmware/control_job.hpp"

namespace cmacsim::platform {

using PerAxis = std::array<double, cmac::kMaxAxes>;

// Position, speed and acceleration, in the order of cmac::plant::Quantity.
using Motion = std::array<double, cmac::plant::kWantedQuantities>;

struct Plant {
  struct Axis {
    std::string name;
    double effort_limit;  // at which the actuator saturates
    double kp;            // PD gains that keep it stable
    double kd;
  };

  std::vector<Axis> axes;
  std::string position_unit;
  std::string effort_unit;
  double period;  // of the wanted motion, in seconds
  Motion (*wanted)(size_t axis, double time);
  // `load` is 0 until the scenario changes it.
  PerAxis (*accelerations)(const PerAxis& positions, const PerAxis& speeds, const PerAxis& efforts,
                           double load);
};

inline Motion sinusoid(double middle, double amplitude, double period, double time) {
  const double rate = 2 * M_PI / period;
  const double swing = amplitude * std::sin(rate * time);
  return {middle + swing, amplitude * rate * std::cos(rate * time), -rate * rate * swing};
}

Plant two_link_arm();
Plant crank();

// By their names in control.plant.
inline std::map<std::string, Plant> plants() {
  return {{"two-link-arm", two_link_arm()}, {"crank", crank()}};
}

}  // namespace cmacsim::platform
