// Two links in a vertical plane, each with its mass at its far end. The shoulder's angle is from
// the horizontal, and the elbow's from the upper link. The load is a payload in the hand, in kg.
#include "platform/plants/plant.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kStrokeSeconds = 2;

Motion figure_of_eight(size_t axis, double time) {
  return axis == 0 ? sinusoid(0.3, 0.8, kStrokeSeconds, time)
                   : sinusoid(1.2, 0.5, kStrokeSeconds / 2, time);
}

PerAxis arm_accelerations(const PerAxis& angles, const PerAxis& speeds, const PerAxis& torques,
                          double payload) {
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

Plant two_link_arm() {
  return {{{"shoulder", 100, 400, 40}, {"elbow", 40, 120, 12}},
          "rad",
          "N m",
          kStrokeSeconds,
          figure_of_eight,
          arm_accelerations};
}

}  // namespace cmacsim::platform
