#include "cmacsim/generators.hpp"

#include <fmt/format.h>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_real_distribution.hpp>
#include <cmath>
#include <functional>
#include <map>

#include "table/text.hpp"

namespace cmacsim {
namespace {

constexpr uint32_t kDefaultRows = 5000;

using Generator = std::function<GeneratedTable(const DataSection&)>;
using Point = std::vector<double>;

// Unlike the standard library's, Boost's distributions are the same with every compiler.
using Random = boost::random::mt19937_64;
using Draw = std::function<Point(Random&)>;

double uniform(Random& random, core::InputRange range) {
  return boost::random::uniform_real_distribution<>(range.low, range.high)(random);
}

Draw in_box(const std::vector<core::InputRange>& sides) {
  return [sides](Random& random) {
    Point point;
    for (const core::InputRange side : sides) point.push_back(uniform(random, side));
    return point;
  };
}

// A function at drawn points, with Gaussian noise on its values.
Generator sampled(const std::vector<std::string>& inputs, const std::vector<std::string>& targets,
                  const Draw& draw, Point (*function)(const Point&)) {
  return [=](const DataSection& data) {
    table::Table table{data.generator, true, {}, {}, {}};
    for (const std::string& input : inputs) table.columns.emplace_back().name = input;
    for (const std::string& target : targets) table.columns.emplace_back().name = target;
    Random random(data.seed.value_or(1));
    boost::random::normal_distribution<double> unit_noise;
    for (uint32_t row = 1; row <= data.rows.value_or(kDefaultRows); ++row) {
      Point values = draw(random);
      for (const double value : function(values)) {
        values.push_back(value + data.noise.value_or(0) * unit_noise(random));
      }
      for (size_t i = 0; i < values.size(); ++i) {
        table.columns[i].values.push_back(values[i]);
        ++table.columns[i].number_cells;
      }
      table.lines.push_back(row);
    }
    return GeneratedTable{std::move(table), targets};
  };
}

// The joint torques, in N m, that keep a two-link arm in a vertical plane moving at constant
// joint speeds. Each link's mass is at its far end, and angles are from the horizontal.
Point arm_torques(const Point& state) {
  constexpr double kUpperMass = 2, kLowerMass = 1;          // kg
  constexpr double kUpperLength = 0.5, kLowerLength = 0.4;  // m
  constexpr double kFriction = 0.3;                         // N m s
  constexpr double kGravity = 9.81;
  const double shoulder = state[0], elbow = state[1];
  const double shoulder_speed = state[2], elbow_speed = state[3];
  const double coupling = kLowerMass * kUpperLength * kLowerLength * std::sin(elbow);
  const double lower_load = kLowerMass * kGravity * kLowerLength * std::cos(shoulder + elbow);
  const double upper_load =
      (kUpperMass + kLowerMass) * kGravity * kUpperLength * std::cos(shoulder);
  return {upper_load + lower_load - coupling * elbow_speed * (2 * shoulder_speed + elbow_speed) +
              kFriction * shoulder_speed,
          lower_load + coupling * shoulder_speed * shoulder_speed + kFriction * elbow_speed};
}

Point shoulder_torque(const Point& state) { return {arm_torques(state)[0]}; }

// The arm's state at some moment of a stroke that it repeats.
Point on_arm_stroke(Random& random) {
  const double time = uniform(random, {0, 2 * M_PI});
  return {1.5 * std::sin(time), 1 + 0.8 * std::sin(2 * time), 1.5 * std::cos(time),
          1.6 * std::cos(2 * time)};
}

Point sine_wave(const Point& x) { return {std::sin(2 * M_PI * x[0])}; }

Point radial_sinc(const Point& x) {
  const double radius = std::hypot(x[0], x[1]);
  return {radius == 0 ? 1 : std::sin(radius) / radius};
}

std::map<std::string, Generator> generators() {
  const std::vector<std::string> arm = {"shoulder angle", "elbow angle", "shoulder speed",
                                        "elbow speed"};
  const Draw any_arm_state = in_box({{-M_PI, M_PI}, {-M_PI, M_PI}, {-2, 2}, {-2, 2}});
  return {
      {"robot-arm", sampled(arm, {"shoulder torque", "elbow torque"}, any_arm_state, arm_torques)},
      {"robot-arm-stroke", sampled(arm, {"shoulder torque"}, on_arm_stroke, shoulder_torque)},
      {"sine", sampled({"x"}, {"y"}, in_box({{0, 1}}), sine_wave)},
      {"sinc-2d", sampled({"x", "y"}, {"z"}, in_box({{-10, 10}, {-10, 10}}), radial_sinc)},
  };
}

}  // namespace

GeneratedTable generate(const DataSection& data) {
  std::vector<std::string> names;
  for (const auto& [name, generator] : generators()) {
    if (name == data.generator) return generator(data);
    names.push_back(name);
  }
  throw core::SettingError(
      "data.generator", fmt::format("there is no {}; use \"{}\"", table::in_quotes(data.generator),
                                    fmt::join(names, "\" or \"")));
}

}  // namespace cmacsim
