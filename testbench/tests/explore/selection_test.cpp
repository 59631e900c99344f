#include "cmacsim/explore/selection.hpp"

#include <boost/test/unit_test.hpp>
#include <random>

namespace cmacsim::explore {
namespace {

Point design(double error, double nanoseconds, double kib, double cells) {
  Point point{{}, {}};
  point.figures = {{figure::kError, error},
                   {figure::kWorstNs, nanoseconds},
                   {figure::kMemory, kib},
                   {figure::kLogicCells, cells},
                   {figure::kNsPerRecall, 100},
                   {figure::kCyclesPerTrain, 50},
                   {figure::kClock, 100},
                   {figure::kStrain, 0},
                   {figure::kWorstCycles, nanoseconds / 10},
                   {figure::kEndToEndCycles, 60},
                   {figure::kCyclesPerRecall, 10}};
  return point;
}

using Order = std::vector<size_t>;

}  // namespace

BOOST_AUTO_TEST_CASE(beside_a_composite_network_every_point_is_timed_from_end_to_end) {
  // The plain network's pipeline is quicker than the composite's whole recall, but its own is not.
  std::vector<Point> points = {design(1, 200, 4, 1000), design(1, 500, 4, 1000)};
  points[0].figures[figure::kEndToEndNs] = 600;
  points[1].figures[figure::kEndToEndNs] = 500;
  BOOST_TEST(ranking(points, {}) == (Order{0, 1}));
  points[1].figures[figure::kComposite] = 1;
  for (const Limits& limits : {Limits{}, Limits{{figure::kWorstNs, 1000}}}) {
    mark_front(points, limits);
    BOOST_TEST((!points[0].pareto && points[1].pareto));
    BOOST_TEST(ranking(points, limits) == (Order{1, 0}));
  }
}

BOOST_AUTO_TEST_CASE(the_front_is_the_points_that_no_other_beats) {
  std::mt19937 random(5);
  const auto draw = [&] { return 1.0 + random() % 7; };  // few values, so that many tie
  std::vector<Point> points(300);
  for (Point& point : points) {
    point = design(draw(), draw(), draw(), draw());
    point.figures[figure::kNsPerRecall] = draw();
    if (draw() == 1) point.status = Status::kImpossible;
  }
  for (const Limits& limits : {Limits{}, Limits{{figure::kNsPerRecall, 3}}}) {
    mark_front(points, limits);
    const std::vector<std::string> names = objectives(points, limits);
    BOOST_TEST(names.size() == 4 + limits.size());
    for (const Point& point : points) {
      bool beaten = false;
      for (const Point& other : points) {
        bool better = false;
        bool worse = false;
        for (const std::string& name : names) {
          better |= other[name] < point[name];
          worse |= other[name] > point[name];
        }
        beaten |= other.ok() && better && !worse;
      }
      BOOST_TEST(point.pareto == (point.ok() && !beaten));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_cheapest_of_the_accurate_enough_comes_first) {
  const std::vector<Point> points = {design(1.000, 200, 64, 4000), design(1.009, 200, 32, 4000),
                                     design(1.020, 200, 8, 4000), design(3, 100, 1, 2000)};
  BOOST_TEST(ranking(points, {}) == Order({1, 0, 2, 3}));
  BOOST_TEST(ranking(points, {{figure::kError, 2}}) == Order({2, 1, 0, 3}));
  BOOST_TEST(ranking(points, {{figure::kMemory, 8}}) == Order({2, 3, 1, 0}));
  BOOST_TEST(missed_limits(points[0], {{figure::kMemory, 8}}) == "memory_kib is 64, over 8");
}

BOOST_AUTO_TEST_CASE(figures_from_synthesis_take_the_place_of_estimates) {
  std::vector<Point> points = {design(1, 200, 8, 4000), design(2, 100, 8, 3000)};
  const Limits limits = {{figure::kLogicCells, 4100}, {figure::kWorstNs, 220}};
  BOOST_TEST(ranking(points, limits)[0] == 0);
  points[0].figures[figure::kSynthesisCells] = 4200;
  BOOST_TEST(ranking(points, limits)[0] == 1);
  points[0].figures[figure::kSynthesisCells] = 4050;
  BOOST_TEST(missed_limits(points[0], limits).empty());
  points[0].figures[figure::kMeasured + figure::kClock] = 80;
  BOOST_TEST(missed_limits(points[0], limits) == "latency_ns is 250, over 220");
}

BOOST_AUTO_TEST_CASE(a_design_that_misses_its_target_is_neither_first_nor_on_the_front) {
  std::vector<Point> points = {design(1, 100, 8, 3000), design(2, 200, 8, 4000)};
  points[0].figures[figure::kStrain] = 1.2;
  mark_front(points, {});
  BOOST_TEST((!points[0].pareto && points[1].pareto));
  BOOST_TEST(ranking(points, {}) == Order({1, 0}));
}

BOOST_AUTO_TEST_CASE(a_design_with_no_clock_meets_no_limit_in_nanoseconds) {
  std::vector<Point> points = {design(1, 100, 8, 3000), design(2, 200, 8, 4000)};
  points[0].figures.erase(figure::kClock);
  points[0].figures.erase(figure::kWorstNs);
  BOOST_TEST(objectives(points, {})[1] == figure::kWorstCycles);
  BOOST_TEST(ranking(points, {{figure::kWorstNs, 1e9}}) == Order({1, 0}));
}

}  // namespace cmacsim::explore
