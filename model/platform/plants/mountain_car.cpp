// The mountain car of Sutton and Barto's book: too weak to climb out of its valley, it has to
// swing. Each step of their rule is a fiftieth of a second here, under the mean throttle of that
// time. The reward is -1 a step.
#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "platform/plants/built_in.hpp"

namespace cmacsim::platform {
namespace {

constexpr double kStepsInSecond = 50;
constexpr double kWall = -1.2, kGoal = 0.5, kTopSpeed = 0.07;

struct Car {
  static Car& of(void* plant) { return *static_cast<Car*>(plant); }

  void take_step() {
    speed = std::clamp(speed + 0.001 * impulse - 0.0025 * std::cos(3 * position), -kTopSpeed,
                       kTopSpeed);
    position = std::clamp(position + speed, kWall, kGoal);
    if (position == kWall) speed = 0;
    reward -= 1;
    impulse = 0;
    ++steps;
  }

  std::mt19937 random;
  double position = 0;
  double speed = 0;
  double reward = 0;   // since it was last judged
  double now = 0;      // in steps
  double steps = 0;    // that it has taken
  double impulse = 0;  // of the step under way
};

void drive(void* plant, double time, const double* throttle) {
  constexpr double kRounding = 1e-6;
  Car& car = Car::of(plant);
  while (car.now < time * kStepsInSecond) {
    const double next = std::min(time * kStepsInSecond, car.steps + 1);
    car.impulse += throttle[0] * (next - car.now);
    car.now = next;
    if (next < car.steps + 1 - kRounding) continue;
    if (car.position < kGoal) {
      car.take_step();
    } else {
      ++car.steps;
    }
  }
}

void sense_car(void* plant, double* sensors) {
  sensors[0] = Car::of(plant).position;
  sensors[1] = Car::of(plant).speed;
}

void park_in_valley(void* plant) {
  Car& car = Car::of(plant);
  car.position = -0.6 + 0.2 * std::ldexp(car.random(), -32);
  car.speed = car.impulse = 0;
}

int judge_climb(void* plant, double* reward) {
  *reward = std::exchange(Car::of(plant).reward, 0);
  return Car::of(plant).position >= kGoal;
}

}  // namespace

const cmacsim_plant* mountain_car() {
  static constexpr cmacsim_signal kSensors[] = {{"position", "", kWall, kGoal},
                                                {"speed", "", -kTopSpeed, kTopSpeed}};
  static constexpr cmacsim_signal kThrottle = {"throttle", "", -1, 1};
  static constexpr double kThrottles[] = {-1, 0, 1};
  static constexpr cmacsim_task kTask = {3, kThrottles, -200, 0, park_in_valley, judge_climb};
  static constexpr cmacsim_plant kPlant = {
      CMACSIM_PLANT_VERSION,
      kStepsInSecond,
      2,
      kSensors,
      1,
      &kThrottle,
      [](uint32_t seed) -> void* { return new Car{std::mt19937(seed)}; },
      [](void* plant) { delete &Car::of(plant); },
      drive,
      sense_car,
      nullptr,
      &kTask};
  return &kPlant;
}

}  // namespace cmacsim::platform
