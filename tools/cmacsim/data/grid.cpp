#include "cmacsim/data/grid.hpp"

#include <fmt/format.h>

namespace cmacsim {

GridPoints grid_points(const DataSection& data, const std::vector<core::InputRange>& sides) {
  constexpr double kMostPoints = 2e6;
  if (data.rows) throw core::SettingError("data.rows", "data.grid sets the rows; leave this out");
  if (data.grid.size() != 1 && data.grid.size() != sides.size()) {
    throw core::SettingError("data.grid",
                             fmt::format("there are {} entries for {} inputs; give one for each, "
                                         "or one for all",
                                         data.grid.size(), sides.size()));
  }
  const std::vector<double>& window = data.test_range;
  if (!window.empty() && window.size() != 2) {
    throw core::SettingError("data.test_range", "give [low, high]");
  }
  const auto count = [&](size_t input) { return data.grid[input % data.grid.size()]; };
  double total = 1;
  for (size_t input = 0; input < sides.size(); ++input) total *= count(input);
  if (total > kMostPoints) {
    throw core::SettingError(
        "data.grid", fmt::format("that is {:g} points; use at most {:g}", total, kMostPoints));
  }

  GridPoints points;
  for (size_t number = 0; number < static_cast<size_t>(total); ++number) {
    std::vector<double> point(sides.size());
    bool trained = true;
    bool tested = true;
    size_t rest = number;
    for (size_t input = sides.size(); input-- > 0; rest /= count(input)) {
      const size_t index = rest % count(input);
      const core::InputRange side = sides[input];
      point[input] = side.low + (side.high - side.low) * index / (count(input) - 1);
      trained = trained && index % data.spacing == 0;
      tested =
          tested && (window.empty() || (point[input] >= window[0] && point[input] <= window[1]));
    }
    if (trained) points.train.push_back(point);
    if (tested) points.test.push_back(point);
  }
  if (points.test.empty()) {
    throw core::SettingError("data.test_range", "no point of the grid lies in it; widen it");
  }
  return points;
}

}  // namespace cmacsim
