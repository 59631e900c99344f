// The smallest example of a plant: a motor swings a weighted crank against gravity and dry
// friction. The angle is from straight down, and the load is more weight, in kg.
#include "platform/plants/plant.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kSwingSeconds = 1;

Motion swing(size_t /*axis*/, double time) { return sinusoid(0, 1.5, kSwingSeconds, time); }

PerAxis crank_acceleration(const PerAxis& angle, const PerAxis& speed, const PerAxis& torque,
                           double load) {
  constexpr double kRadius = 0.2;  // m
  const double mass = 1 + load;
  const double gravity = mass * 9.81 * kRadius * std::sin(angle[0]);
  const double friction = 0.1 * std::tanh(speed[0]) + 0.02 * speed[0];
  return {(torque[0] - gravity - friction) / (mass * kRadius * kRadius)};
}

}  // namespace

Plant crank() {
  return {{{"crank", 10, 30, 2}}, "rad", "N m", kSwingSeconds, swing, crank_acceleration};
}

}  // namespace cmacsim::platform
