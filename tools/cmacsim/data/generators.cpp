#include "cmacsim/data/generators.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_real_distribution.hpp>
#include <cmath>
#include <functional>
#include <map>

#include "cmacsim/data/grid.hpp"
#include "cmacsim/data/test_functions.hpp"
#include "support/text.hpp"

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

using Names = std::vector<std::string>;
using Function = Point (*)(const Point&);

// Builds a table by rows, with Gaussian noise on the targets.
class TableMaker {
 public:
  TableMaker(const DataSection& data, const Names& inputs, const Names& targets, double noise)
      : table_{data.generator, true, {}, {}, {}}, random_(data.seed), noise_(noise) {
    for (const std::string& input : inputs) table_.columns.emplace_back().name = input;
    for (const std::string& target : targets) table_.columns.emplace_back().name = target;
  }

  void add(Point values, const Point& targets) {
    for (const double value : targets) values.push_back(value + noise_ * unit_noise_(random_));
    for (size_t i = 0; i < values.size(); ++i) {
      table_.columns[i].values.push_back(values[i]);
      ++table_.columns[i].number_cells;
    }
    table_.lines.push_back(table_.rows() + 1);
  }
  Random& random() { return random_; }
  table::Table take() { return std::move(table_); }

 private:
  table::Table table_;
  Random random_;
  boost::random::normal_distribution<double> unit_noise_;
  double noise_;
};

void refuse_grid(const DataSection& data) {
  refuse_if(!data.grid.empty(), "data.grid", "this generator has no grid; use data.rows");
}

// A function at drawn points.
Generator sampled(const Names& inputs, const Names& targets, const Draw& draw, Function function) {
  return [=](const DataSection& data) {
    refuse_grid(data);
    TableMaker maker(data, inputs, targets, data.noise);
    for (uint32_t row = 0; row < (data.rows != 0 ? data.rows : kDefaultRows); ++row) {
      const Point point = draw(maker.random());
      maker.add(point, function(point));
    }
    return GeneratedTable{maker.take(), targets};
  };
}

// A function of one value on a cube: at drawn points, or on data.grid.
Generator on_cube(const Names& inputs, const std::string& target, core::InputRange side,
                  Function function) {
  return [=](const DataSection& data) {
    const std::vector<core::InputRange> sides(inputs.size(), side);
    if (data.grid.empty()) return sampled(inputs, {target}, in_box(sides), function)(data);
    const auto table_of = [&](const std::vector<Point>& points, double noise) {
      TableMaker maker(data, inputs, {target}, noise);
      for (const Point& point : points) maker.add(point, function(point));
      return maker.take();
    };
    const GridPoints points = grid_points(data, sides);
    GeneratedTable generated{
        table_of(points.train, data.noise), {target}, table_of(points.test, 0)};
    generated.table.notes.emplace_back(
        "The test is the grid without noise, so it includes points that were trained on.");
    return generated;
  };
}

using Signal = double (*)(uint32_t k, Random&);

// y(k) = u(k-1)³ + y(k-1) / (1 + y(k-1)²) from rest, under one signal to train and one to test.
Generator cubic_plant(Signal training, Signal testing) {
  return [=](const DataSection& data) {
    constexpr uint32_t kUsualSteps = 1000;
    refuse_grid(data);
    const auto record = [&](Signal signal, double noise) {
      TableMaker maker(data, {"u"}, {"y"}, noise);
      double y = 0;
      for (uint32_t k = 0; k <= (data.rows != 0 ? data.rows : kUsualSteps); ++k) {
        const double u = signal(k, maker.random());
        maker.add({u}, {y});
        y = u * u * u + y / (1 + y * y);
      }
      return maker.take();
    };
    return GeneratedTable{record(training, data.noise), {"y"}, record(testing, 0)};
  };
}

double slow_sine(uint32_t k, Random&) { return std::sin(8 * M_PI * k / 1000); }
double two_sines(uint32_t k, Random&) {
  return 0.6 * std::sin(2 * M_PI * k / 190) + 0.4 * std::sin(2 * M_PI * k / 23);
}
double white_noise(uint32_t, Random& random) { return uniform(random, {-1, 1}); }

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

std::map<std::string, Generator> generators() {
  const std::vector<std::string> arm = {"shoulder angle", "elbow angle", "shoulder speed",
                                        "elbow speed"};
  const Draw any_arm_state = in_box({{-M_PI, M_PI}, {-M_PI, M_PI}, {-2, 2}, {-2, 2}});
  Names sixteen;
  for (int i = 1; i <= 16; ++i) sixteen.push_back(fmt::format("x{}", i));
  return {
      {"robot-arm", sampled(arm, {"shoulder torque", "elbow torque"}, any_arm_state, arm_torques)},
      {"robot-arm-stroke", sampled(arm, {"shoulder torque"}, on_arm_stroke, shoulder_torque)},
      {"sine", on_cube({"x"}, "y", {0, 1}, functions::sine_wave)},
      {"sine-sweep", on_cube({"u"}, "y", {0.001, 0.755}, functions::fast_sine)},
      {"sinc", on_cube({"x"}, "y", {-10, 10}, functions::sinc)},
      {"constant", on_cube({"x"}, "y", {0, 240}, functions::one)},
      {"polyline", on_cube({"x"}, "y", {0, 64}, functions::polyline)},
      {"sinc-2d", on_cube({"x", "y"}, "z", {-10, 10}, functions::sinc)},
      {"hills", on_cube({"x", "y"}, "z", {0, 1}, functions::hills)},
      {"additive", on_cube({"x", "y"}, "z", {0, 1}, functions::sum_of_sines)},
      {"additive-16d", on_cube(sixteen, "y", {0, 1}, functions::sum_of_sines)},
      {"peak", on_cube({"x", "y"}, "z", {0, 1}, functions::slope_with_peak)},
      {"tilted-wave", on_cube({"x", "y", "z"}, "w", {0, 1}, functions::tilted_wave)},
      {"two-products",
       on_cube({sixteen.begin(), sixteen.begin() + 8}, "y", {0, 1}, functions::two_products)},
      {"cubic-plant", cubic_plant(slow_sine, slow_sine)},
      {"cubic-plant-new-input", cubic_plant(slow_sine, two_sines)},
      {"cubic-plant-excited", cubic_plant(white_noise, two_sines)},
  };
}

}  // namespace

GeneratedTable generate(const DataSection& data) {
  std::vector<std::string> names;
  for (const auto& [name, generator] : generators()) {
    if (name == data.generator) return generator(data);
    names.push_back(name);
  }
  throw core::SettingError("data.generator",
                           fmt::format("there is no {}; use \"{}\"", in_quotes(data.generator),
                                       fmt::join(names, "\" or \"")));
}

}  // namespace cmacsim
