#include "cmacsim/data/rows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cmacsim {
namespace {

std::vector<core::InputRange> extents(const std::vector<double>& values, size_t columns) {
  std::vector<core::InputRange> ranges;
  for (size_t column = 0; column < columns; ++column) {
    core::InputRange range{values.at(column), values.at(column)};
    for (size_t i = column; i < values.size(); i += columns) {
      range = {std::min(range.low, values[i]), std::max(range.high, values[i])};
    }
    ranges.push_back(range);
  }
  return ranges;
}

}  // namespace

void Rows::encode_classes(uint32_t count, uint32_t usual) {
  usual_class = usual;
  classes = count;
  target_count = cmac::outputs_for(count);
  for (const double number : std::exchange(targets, {})) {
    for (size_t i = 0; i < target_count; ++i)
      targets.push_back(1.0 * cmac::class_pattern(number, i, target_count) / cmac::kPatternLength);
  }
}

Rows Rows::where(const std::function<bool(size_t)>& keep) const {
  Rows kept{input_count, target_count, {}, {}, classes, usual_class};
  for (size_t row = 0; row < size(); ++row) {
    if (!keep(row)) continue;
    std::copy_n(&inputs[row * input_count], input_count, std::back_inserter(kept.inputs));
    std::copy_n(targets.data() + row * target_count, target_count,
                std::back_inserter(kept.targets));
  }
  return kept;
}

std::vector<double> column_of(const std::vector<double>& values, size_t first, size_t width,
                              size_t most) {
  const size_t rows = values.size() / width;
  std::vector<double> picked(std::min(rows, most));
  for (size_t i = 0; i < picked.size(); ++i)
    picked[i] = values[i * rows / picked.size() * width + first];
  return picked;
}

std::vector<double> target_means(const Rows& rows) {
  std::vector<double> means;
  for (const core::InputRange range : extents(rows.targets, rows.target_count)) {
    double above_lowest = 0;  // keeps the digits of values that lie far from zero
    for (size_t row = 0; row < rows.size(); ++row)
      above_lowest += rows.target(row, means.size()) - range.low;
    means.push_back(range.low + above_lowest / rows.size());
  }
  return means;
}

RowStatistics statistics_of(const Rows& rows) {
  constexpr size_t kMostSorted = 32768;
  RowStatistics statistics{extents(rows.inputs, rows.input_count),
                           {},
                           extents(rows.targets, rows.target_count),
                           target_means(rows)};
  // A class is read from the bare results, so all outputs need one scale.
  if (rows.classes != 0) statistics.targets.assign(rows.target_count, {-1, 1});
  for (size_t i = 0; i < rows.input_count; ++i) {
    auto& sorted = statistics.sorted_inputs.emplace_back(
        column_of(rows.inputs, i, rows.input_count, kMostSorted));
    std::sort(sorted.begin(), sorted.end());
  }
  return statistics;
}

Rmse rmse(const std::vector<double>& outputs, const Rows& rows) {
  Rmse result;
  double all_squares = 0;
  for (size_t target = 0; target < rows.target_count; ++target) {
    double squares = 0;
    for (size_t i = target; i < outputs.size(); i += rows.target_count) {
      const double error = outputs[i] - rows.targets[i];
      squares += error * error;
      result.largest = std::max(result.largest, std::abs(error));
    }
    result.by_target.push_back(std::sqrt(squares / rows.size()));
    all_squares += squares;
  }
  result.overall = std::sqrt(all_squares / outputs.size());
  size_t wrong = 0;
  for (size_t row = 0; rows.classes != 0 && row < rows.size(); ++row)
    wrong += rows.class_in(outputs, row) != rows.class_in(rows.targets, row);
  result.error_rate = 1.0 * wrong / rows.size();
  return result;
}

Rmse spread_about(const std::vector<double>& constants, const Rows& rows) {
  std::vector<double> outputs(rows.targets.size());
  for (size_t i = 0; i < outputs.size(); ++i) outputs[i] = constants[i % constants.size()];
  return rmse(outputs, rows);
}

}  // namespace cmacsim
