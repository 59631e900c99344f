// Which rows are held out, for the test and in every validation fold.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cmacsim/data/rows.hpp"
#include "cmacsim/scenario/scenario.hpp"

namespace cmacsim {

constexpr uint8_t kFifths = 5;
constexpr uint8_t kLastFifth = kFifths - 1;

// The numbers from 0 in a fixed random order.
std::vector<uint32_t> shuffled_places(size_t count);

// The fifth that each row is in, from 0. A row in none is never held out.
using Fifths = std::vector<uint8_t>;

// Runs of neighbours. Neighbours with equal inputs stay together.
Fifths fifths_in_blocks(const Rows& rows);
// Drawn at random. Rows with equal inputs stay together.
Fifths shuffled_fifths(const Rows& rows);

struct Split {
  std::string name;        // in results.json
  std::string reason;      // which rows are the test, and why
  bool in_blocks = false;  // the rows are in time order, so validation holds out blocks
  bool maybe_log = false;  // neighbours are alike, and nothing says whether that is drift in time
};

struct SplitRows {
  Split split;
  Fifths fifths;  // the last is the test
};

// kAuto is the rule that is honest for these rows. `time_column` names a time
// stamp that they follow, or is empty. There are at least five rows.
SplitRows split_rows(const Rows& rows, SplitRule rule, const std::string& time_column);

// How many rows of `test` have the inputs of a row of `train`.
size_t count_repeats(const Rows& test, const Rows& train);

}  // namespace cmacsim
