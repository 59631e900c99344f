// What the built-in plants with masses share: their state, and its integration.
#pragma once

#include <array>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <cmath>
#include <random>
#include <utility>

namespace cmacsim::platform {

// Each axis's position and then its speed, as the sensors have them.
template <size_t kAxes>
using Pose = std::array<double, 2 * kAxes>;

template <size_t kAxes, std::array<double, kAxes> (*kAccelerations)(
                            const Pose<kAxes>&, const double* efforts, double load)>
struct Mechanism {
  static Mechanism& of(void* plant) { return *static_cast<Mechanism*>(plant); }
  static void destroy(void* plant) { delete &of(plant); }
  static void sense(void* plant, double* sensors) {
    std::copy(of(plant).pose.begin(), of(plant).pose.end(), sensors);
  }
  static void set_load(void* plant, double load) { of(plant).load = load; }

  static void step(void* plant, double time, const double* efforts) {
    constexpr double kLongestStep = 0.002;  // seconds
    Mechanism& self = of(plant);
    const auto dynamics = [&](const Pose<kAxes>& pose, Pose<kAxes>& change, double /*time*/) {
      const std::array<double, kAxes> accelerations = kAccelerations(pose, efforts, self.load);
      for (size_t axis = 0; axis < kAxes; ++axis) {
        change[2 * axis] = pose[2 * axis + 1];
        change[2 * axis + 1] = accelerations[axis];
      }
    };
    const double seconds = time - std::exchange(self.time, time);
    const auto steps = static_cast<uint64_t>(std::ceil(seconds / kLongestStep));
    boost::numeric::odeint::runge_kutta4<Pose<kAxes>> stepper;
    for (uint64_t step = 0; step < steps; ++step)
      stepper.do_step(dynamics, self.pose, 0, seconds / steps);
  }

  // A tracking plant starts on its wanted motion.
  template <void (*kWanted)(uint32_t, double, double*)>
  static void* create_on_course(uint32_t /*seed*/) {
    auto* self = new Mechanism;
    for (uint32_t axis = 0; axis < kAxes; ++axis) {
      std::array<double, 3> motion{};
      kWanted(axis, 0, motion.data());
      std::copy_n(motion.begin(), 2, &self->pose[2 * axis]);
    }
    return self;
  }

  std::mt19937 random{};
  Pose<kAxes> pose{};
  double time = 0;
  double load = 0;
};

inline void sinusoid(double middle, double amplitude, double period, double time, double* motion) {
  const double rate = 2 * M_PI / period;
  const double swing = amplitude * std::sin(rate * time);
  motion[0] = middle + swing;
  motion[1] = amplitude * rate * std::cos(rate * time);
  motion[2] = -rate * rate * swing;
}

}  // namespace cmacsim::platform
