// Two links in a vertical plane, each with its mass at its far end. The shoulder's angle is from
// the horizontal, and the elbow's from the upper link. The load is a payload in the hand, in kg.
#include "platform/plants/built_in.hpp"
#include "platform/plants/mechanism.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kStrokeSeconds = 2;

void figure_of_eight(uint32_t axis, double time, double* motion) {
  if (axis == 0) return sinusoid(0.3, 0.8, kStrokeSeconds, time, motion);
  sinusoid(1.2, 0.5, kStrokeSeconds / 2, time, motion);
}

std::array<double, 2> arm_accelerations(const Pose<2>& pose, const double* torques,
                                        double payload) {
  const std::array angles = {pose[0], pose[2]};
  const std::array speeds = {pose[1], pose[3]};
  constexpr double kUpperMass = 2, kLowerMass = 1;  // kg
  constexpr double kUpper = 0.5, kLower = 0.4;      // m
  constexpr double kFriction = 0.3;                 // N m s
  constexpr double kGravity = 9.81;
  const double hand = kLowerMass + payload;
  const double coupling = hand * kUpper * kLower;
  const double elbow_inertia = hand * kLower * kLower;
  const double mutual_inertia = elbow_inertia + coupling * std::cos(angles[1]);
  const double shoulder_inertia =
      (kUpperMass + hand) * kUpper * kUpper + 2 * mutual_inertia - elbow_inertia;
  const double whirl = coupling * std::sin(angles[1]);
  const double lower_weight = hand * kGravity * kLower * std::cos(angles[0] + angles[1]);
  const double upper_weight = (kUpperMass + hand) * kGravity * kUpper * std::cos(angles[0]);
  const double shoulder = torques[0] - upper_weight - lower_weight - kFriction * speeds[0] +
                          whirl * speeds[1] * (2 * speeds[0] + speeds[1]);
  const double elbow =
      torques[1] - lower_weight - kFriction * speeds[1] - whirl * speeds[0] * speeds[0];
  const double determinant = shoulder_inertia * elbow_inertia - mutual_inertia * mutual_inertia;
  return {(elbow_inertia * shoulder - mutual_inertia * elbow) / determinant,
          (shoulder_inertia * elbow - mutual_inertia * shoulder) / determinant};
}

}  // namespace

const cmacsim_plant* two_link_arm() {
  using Arm = Mechanism<2, arm_accelerations>;
  static constexpr cmacsim_signal kSensors[] = {{"shoulder position", "rad", -1, 1.5},
                                                {"shoulder speed", "rad/s", -4, 4},
                                                {"elbow position", "rad", 0, 2.5},
                                                {"elbow speed", "rad/s", -4, 4}};
  static constexpr cmacsim_signal kMotors[] = {{"shoulder", "N m", -100, 100},
                                               {"elbow", "N m", -40, 40}};
  static constexpr double kProportional[] = {400, 120}, kDerivative[] = {40, 12};
  static constexpr cmacsim_tracking kTracking = {kStrokeSeconds, kProportional, kDerivative,
                                                 figure_of_eight, Arm::set_load};
  static constexpr cmacsim_plant kPlant = {CMACSIM_PLANT_VERSION,
                                           200,
                                           4,
                                           kSensors,
                                           2,
                                           kMotors,
                                           Arm::create_on_course<figure_of_eight>,
                                           Arm::destroy,
                                           Arm::step,
                                           Arm::sense,
                                           &kTracking,
                                           nullptr};
  return &kPlant;
}

}  // namespace cmacsim::platform
