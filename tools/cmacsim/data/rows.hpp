// Samples in the user's units, what scaling needs to know of them, and errors on them.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/scaling.hpp"
#include "firmware/classes.hpp"

namespace cmacsim {

struct Rows {
  size_t input_count = 0;
  size_t target_count = 0;
  std::vector<double> inputs{};   // [row][input]
  std::vector<double> targets{};  // [row][target]
  uint32_t classes = 0;           // unless 0, a row's targets are the pattern of its class
  uint32_t usual_class = 0;

  size_t size() const { return input_count == 0 ? 0 : inputs.size() / input_count; }
  double input(size_t row, size_t i) const { return inputs[row * input_count + i]; }
  double target(size_t row, size_t i) const { return targets[row * target_count + i]; }
  // That of a row of `outputs`, which are by [row][target].
  uint32_t class_in(const std::vector<double>& outputs, size_t row) const {
    return cmac::class_of(&outputs[row * target_count], classes, usual_class);
  }
  // From rows whose one target is the number of a class.
  void encode_classes(uint32_t count, uint32_t usual);

  Rows where(const std::function<bool(size_t row)>& keep) const;
  // At most `most` of them, evenly spaced.
  Rows thinned_to(size_t most) const {
    return where([&, all = size()](size_t row) { return row * most % all < most; });
  }
};

struct RowStatistics {
  std::vector<core::InputRange> inputs;
  std::vector<std::vector<double>> sorted_inputs;  // of a sample, if there are very many rows
  std::vector<core::InputRange> targets;
  std::vector<double> target_means;
};

RowStatistics statistics_of(const Rows& rows);
std::vector<double> target_means(const Rows& rows);

// Column `first` of values that come in rows of `width`, at `most` evenly spaced rows.
std::vector<double> column_of(const std::vector<double>& values, size_t first, size_t width,
                              size_t most);

struct Rmse {
  double overall = 0;  // over every value of every target
  std::vector<double> by_target;
  double largest = 0;     // error of any one value
  double error_rate = 0;  // the share of rows that get the wrong class
};

// `outputs` are by [row][target].
Rmse rmse(const std::vector<double>& outputs, const Rows& rows);
// The error of answering each target with a constant.
Rmse spread_about(const std::vector<double>& constants, const Rows& rows);

}  // namespace cmacsim
