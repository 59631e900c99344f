// A motor swings a weighted crank against gravity and dry friction. The angle is from straight
// down, and the load is more weight, in kg.
#include "platform/plants/built_in.hpp"
#include "platform/plants/mechanism.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kSwingSeconds = 1;

void swing(uint32_t /*axis*/, double time, double* motion) {
  sinusoid(0, 1.5, kSwingSeconds, time, motion);
}

std::array<double, 1> crank_acceleration(const Pose<1>& pose, const double* torque, double load) {
  constexpr double kRadius = 0.2;  // m
  const auto [angle, speed] = pose;
  const double mass = 1 + load;
  const double gravity = mass * 9.81 * kRadius * std::sin(angle);
  const double friction = 0.1 * std::tanh(speed) + 0.02 * speed;
  return {(torque[0] - gravity - friction) / (mass * kRadius * kRadius)};
}

}  // namespace

const cmacsim_plant* crank() {
  using Crank = Mechanism<1, crank_acceleration>;
  static constexpr cmacsim_signal kSensors[] = {{"crank position", "rad", -2, 2},
                                                {"crank speed", "rad/s", -12, 12}};
  static constexpr cmacsim_signal kMotor = {"crank", "N m", -10, 10};
  static constexpr double kProportional = 30, kDerivative = 2;
  static constexpr cmacsim_tracking kTracking = {kSwingSeconds, &kProportional, &kDerivative, swing,
                                                 Crank::set_load};
  static constexpr cmacsim_plant kPlant = {CMACSIM_PLANT_VERSION,
                                           200,
                                           2,
                                           kSensors,
                                           1,
                                           &kMotor,
                                           Crank::create_on_course<swing>,
                                           Crank::destroy,
                                           Crank::step,
                                           Crank::sense,
                                           &kTracking,
                                           nullptr};
  return &kPlant;
}

}  // namespace cmacsim::platform
