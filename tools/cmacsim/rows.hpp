// Samples in the user's units.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <vector>

namespace cmacsim {

struct Rows {
  size_t input_count = 0;
  size_t target_count = 0;
  std::vector<double> inputs{};   // [row][input]
  std::vector<double> targets{};  // [row][target]

  size_t size() const { return input_count == 0 ? 0 : inputs.size() / input_count; }
  double input(size_t row, size_t i) const { return inputs[row * input_count + i]; }
  double target(size_t row, size_t i) const { return targets[row * target_count + i]; }

  Rows where(const std::function<bool(size_t row)>& keep) const {
    Rows kept{input_count, target_count};
    for (size_t row = 0; row < size(); ++row) {
      if (!keep(row)) continue;
      std::copy_n(&inputs[row * input_count], input_count, std::back_inserter(kept.inputs));
      std::copy_n(targets.data() + row * target_count, target_count,
                  std::back_inserter(kept.targets));
    }
    return kept;
  }

  // At most `most` of them, evenly spaced.
  Rows thinned_to(size_t most) const {
    return where([&, all = size()](size_t row) { return row * most % all < most; });
  }
};

}  // namespace cmacsim
