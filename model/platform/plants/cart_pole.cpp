// A pole hinged on a cart, with the masses, lengths and limits of Barto, Sutton and Anderson
// (1983), and no friction. Falling over or leaving the track ends the episode, with a reward of -1.
#include "platform/plants/built_in.hpp"
#include "platform/plants/mechanism.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kHalfTrack = 2.4;             // m
constexpr double kMostLean = 12 * M_PI / 180;  // rad

std::array<double, 2> cart_and_pole_accelerations(const Pose<2>& pose, const double* force,
                                                  double /*load*/) {
  constexpr double kPoleMass = 0.1, kWholeMass = 1.1;  // kg
  constexpr double kHalfPole = 0.5;                    // m
  const double sine = std::sin(pose[2]);
  const double cosine = std::cos(pose[2]);
  const double push = (force[0] + kPoleMass * kHalfPole * pose[3] * pose[3] * sine) / kWholeMass;
  const double turning = (9.8 * sine - cosine * push) /
                         (kHalfPole * (4.0 / 3 - kPoleMass * cosine * cosine / kWholeMass));
  return {push - kPoleMass * kHalfPole * turning * cosine / kWholeMass, turning};
}

using CartPole = Mechanism<2, cart_and_pole_accelerations>;

void stand_up(void* plant) {
  CartPole& self = CartPole::of(plant);
  for (double& value : self.pose) value = 0.05 * (std::ldexp(self.random(), -31) - 1);
}

int judge_balance(void* plant, double* reward) {
  const Pose<2>& pose = CartPole::of(plant).pose;
  const bool has_failed = std::abs(pose[0]) > kHalfTrack || std::abs(pose[2]) > kMostLean;
  *reward = has_failed ? -1 : 0;
  return has_failed;
}

}  // namespace

const cmacsim_plant* cart_pole() {
  static constexpr cmacsim_signal kSensors[] = {{"position", "m", -kHalfTrack, kHalfTrack},
                                                {"speed", "m/s", -3, 3},
                                                {"lean", "rad", -kMostLean, kMostLean},
                                                {"lean speed", "rad/s", -3, 3}};
  static constexpr cmacsim_signal kMotor = {"force", "N", -10, 10};
  static constexpr double kPushes[] = {-10, 10};
  static constexpr cmacsim_task kTask = {2, kPushes, -1, 0, stand_up, judge_balance};
  static constexpr cmacsim_plant kPlant = {
      CMACSIM_PLANT_VERSION,
      50,
      4,
      kSensors,
      1,
      &kMotor,
      [](uint32_t seed) -> void* { return new CartPole{std::mt19937(seed)}; },
      CartPole::destroy,
      CartPole::step,
      CartPole::sense,
      nullptr,
      &kTask};
  return &kPlant;
}

}  // namespace cmacsim::platform
