// Which points are worth building. Nothing here looks at a figure from the test rows.
#pragma once

#include <vector>

#include "cmacsim/explore/point.hpp"

namespace cmacsim::explore {

// The most that each of some figures may be.
using Limits = Figures;

// Errors within this share of the least count as equal to it.
constexpr double kErrorTolerance = 0.01;

// Error, latency, memory and area, and then any other figure that has a limit.
//
// The latency is the worst in the accelerator. But only the firmware has a composite network's
// answer, so beside one of those, or with a limit on it, every point is timed from end to end. It
// is in cycles unless every point has a clock.
std::vector<std::string> objectives(const std::vector<Point>& points, const Limits& limits);

// A point that suits its target is on the front unless another is as good in every objective and
// better in one.
void mark_front(std::vector<Point>& points, const Limits& limits);

// The figure that a limit is held against: that of synthesis or of all rows, once there is one.
// Infinite if the point has none.
double limited_figure(const Point& point, const std::string& name);

// The largest ratio of a figure to its limit, or to what the target has. At most 1 if the point
// meets them all.
double excess(const Point& point, const Limits& limits);

// The points that could be built, best first. Those that meet the limits come first: the cheapest
// of the accurate enough, then the rest by error. The others follow, nearest to the limits first.
std::vector<size_t> ranking(const std::vector<Point>& points, const Limits& limits);

// Why the first of the ranking is recommended.
std::string reason_for(const Point& recommended, const std::vector<Point>& points,
                       const Limits& limits);

// Each limit that the point misses, with its figure, and how it misses its target.
std::string missed_limits(const Point& point, const Limits& limits);

// On the RMSE, or on the error rate of classes.
std::optional<double> limit_on_error(const Limits& limits);

}  // namespace cmacsim::explore
