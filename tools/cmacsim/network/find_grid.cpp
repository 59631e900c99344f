#include "cmacsim/network/find_grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace cmacsim {
namespace {

[[noreturn]] void refuse_grid(const std::string& reason, const char* remedy) {
  throw core::SettingError(
      "network.variant",
      fmt::format("MS-CMAC needs training rows on a regular grid, but {}; {}", reason, remedy));
}

GridAxis find_axis(const Rows& rows, size_t input, const std::string& name, double tolerance) {
  constexpr double kSameValue = 1e-9;  // of the range, for values that were computed
  std::vector<double> values;
  for (size_t i = input; i < rows.inputs.size(); i += rows.input_count) {
    values.push_back(rows.inputs[i]);
  }
  std::sort(values.begin(), values.end());
  const double span = values.back() - values.front();
  values.erase(std::unique(values.begin(), values.end(),
                           [&](double a, double b) { return b - a <= kSameValue * span; }),
               values.end());
  if (values.size() == 1) {
    refuse_grid(fmt::format("{} has only one value", name), "leave it out of data.inputs");
  }
  const double spacing = span / (values.size() - 1);
  for (size_t k = 0; k < values.size(); ++k) {
    const double even = values[0] + k * spacing;
    if (std::abs(values[k] - even) < tolerance * spacing) continue;
    refuse_grid(fmt::format("the {} values of {} are not evenly spaced ({:g} where {:g} would be)",
                            values.size(), name, values[k], even),
                "use another variant, or give data.test if the split into training and test rows "
                "took values away");
  }
  return {values.front(), values.back(), static_cast<uint32_t>(values.size())};
}

}  // namespace

std::vector<GridAxis> find_grid(const Dataset& data, double tolerance) {
  const Rows& rows = data.train;
  std::vector<GridAxis> axes;
  std::vector<uint32_t> shape;
  double points = 1;
  for (size_t i = 0; i < rows.input_count; ++i) {
    axes.push_back(find_axis(rows, i, in_quotes(data.columns.input_name(i)), tolerance));
    shape.push_back(axes[i].points);
    points *= axes[i].points;
  }
  if (points > rows.size()) {
    refuse_grid(fmt::format("they are {} of the {:.10g} points of a {} grid", rows.size(), points,
                            fmt::join(shape, " x ")),
                "give every point in data.train and the test rows in data.test, or use another "
                "variant");
  }
  std::vector<bool> seen(points);
  for (size_t row = 0; row < rows.size(); ++row) {
    const double* values = &rows.inputs[row * rows.input_count];
    size_t point = 0;
    for (size_t i = 0; i < axes.size(); ++i) {
      const auto [first, last, count] = axes[i];
      point = point * count + std::lround((values[i] - first) / (last - first) * (count - 1));
    }
    if (seen[point]) {
      refuse_grid(fmt::format("the point ({:g}) is there twice",
                              fmt::join(values, values + axes.size(), ", ")),
                  "keep one row for it, such as their mean");
    }
    seen[point] = true;
  }
  return axes;
}

}  // namespace cmacsim
