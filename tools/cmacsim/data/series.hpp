// Time series: records in time order, and the lagged rows that a network learns from them.
#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/data/rows.hpp"
#include "cmacsim/scenario/scenario.hpp"

namespace cmacsim {

// [column][time step]
struct Record {
  std::vector<std::vector<double>> inputs;
  std::vector<std::vector<double>> outputs;

  size_t steps() const { return outputs.at(0).size(); }
  const std::vector<std::vector<double>>& driving_signals() const {
    return inputs.empty() ? outputs : inputs;
  }
};

// One input of the network.
struct Tap {
  bool of_output;
  size_t column;
  uint32_t lag;
};

// What turns a record into rows. The network's inputs are the taps, in order.
struct Lagging {
  // Throws SettingError.
  Lagging(const SeriesSection& settings, const Record& record);

  // A row for each step from `longest` on.
  Rows rows(const Record& record) const;
  // The measured outputs one step before each of those rows: [row][output].
  std::vector<double> outputs_before(const Record& record) const;

  std::vector<Tap> taps;
  bool step;
  uint32_t longest = 0;
  size_t stroke;  // the steps after which the record repeats itself, or 0
};

}  // namespace cmacsim
