#include "cmacsim/data/sample_order.hpp"

#include <algorithm>
#include <numeric>

namespace cmacsim {
namespace {

// Each value's place among the distinct values of its input.
struct Ranks {
  std::vector<uint32_t> by_row;  // [row][input]
  std::vector<uint32_t> counts;  // [input]
};

template <class Value>
Ranks ranks_of(const std::vector<Value>& values, size_t inputs) {
  Ranks ranks{std::vector<uint32_t>(values.size()), {}};
  for (size_t input = 0; input < inputs; ++input) {
    std::vector<Value> distinct;
    for (size_t i = input; i < values.size(); i += inputs) distinct.push_back(values[i]);
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (size_t i = input; i < values.size(); i += inputs) {
      ranks.by_row[i] =
          std::lower_bound(distinct.begin(), distinct.end(), values[i]) - distinct.begin();
    }
    ranks.counts.push_back(distinct.size());
  }
  return ranks;
}

// The samples' own grid if they fill at least half of one, and otherwise that of the levels.
Ranks grid_ranks(const Rows& rows, const std::vector<uint16_t>& codes) {
  Ranks ranks = ranks_of(rows.inputs, rows.input_count);
  const double points =
      std::accumulate(ranks.counts.begin(), ranks.counts.end(), 1.0, std::multiplies<>());
  if (points <= 2.0 * rows.size()) return ranks;
  return ranks_of(codes, rows.input_count);
}

// These two turn a row's ranks into the digits of its place along the path.

// Each input turns back whenever an earlier one moves.
void to_serpentine(uint32_t* digits, const std::vector<uint32_t>& counts) {
  bool backwards = false;
  for (size_t i = 0; i < counts.size(); ++i) {
    const uint32_t rank = digits[i];
    if (backwards) digits[i] = counts[i] - 1 - rank;
    backwards = backwards != (rank % 2 == 1);
  }
}

// The ranks' bits, side by side, are the Gray code of the place, so one bit changes at a time.
void to_gray(uint32_t* digits, const std::vector<uint32_t>& counts) {
  uint32_t parity = 0;
  for (size_t i = 0; i < counts.size(); ++i) {
    const uint32_t rank = std::exchange(digits[i], 0);
    for (uint32_t bit = cmac::clog2(counts[i]); bit-- > 0;) {
      parity ^= rank >> bit & 1;
      digits[i] |= parity << bit;
    }
  }
}

}  // namespace

std::vector<uint32_t> sample_order(const Rows& rows, const std::vector<uint16_t>& codes,
                                   Order order) {
  std::vector<uint32_t> sequence(rows.size());
  std::iota(sequence.begin(), sequence.end(), 0);
  if (order == Order::kShuffled || order == Order::kFile) return sequence;
  Ranks ranks = grid_ranks(rows, codes);
  const auto digits = [&](size_t row) { return ranks.by_row.data() + row * rows.input_count; };
  const auto convert = order == Order::kSerpentine ? to_serpentine : to_gray;
  for (const uint32_t row : sequence) convert(digits(row), ranks.counts);
  std::stable_sort(sequence.begin(), sequence.end(), [&](uint32_t one, uint32_t other) {
    return std::lexicographical_compare(digits(one), digits(one + 1), digits(other),
                                        digits(other + 1));
  });
  return sequence;
}

}  // namespace cmacsim
