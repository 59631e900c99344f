#include "cmacsim/network/pairing.hpp"

#include <algorithm>

#include "cmacsim/network/learner.hpp"

namespace cmacsim {
namespace {

constexpr size_t kBins = 4;
using Bins = std::vector<uint8_t>;  // by row
using Group = std::vector<uint32_t>;
using Strengths = std::vector<std::vector<double>>;

Bins quantile_bins(const Rows& rows, size_t input, const std::vector<double>& sorted) {
  Bins bins(rows.size());
  for (size_t row = 0; row < bins.size(); ++row) {
    for (size_t edge = 1; edge < kBins; ++edge) {
      bins[row] +=
          rows.inputs[row * rows.input_count + input] >= sorted[edge * sorted.size() / kBins];
    }
  }
  return bins;
}

// The mean of `values` in each cell of the table that two inputs' bins make.
std::vector<double> cell_means(const std::vector<double>& values, const Bins& a, const Bins& b) {
  std::vector<double> means(kBins * kBins);
  std::vector<size_t> counts(means.size());
  for (size_t row = 0; row < values.size(); ++row) {
    const size_t cell = a[row] * kBins + b[row];
    means[cell] += (values[row] - means[cell]) / ++counts[cell];
  }
  return means;
}

// For each pair of inputs, the share of the targets' variance that their table explains once each
// input's own effect has been taken out.
Strengths interactions(const Rows& rows) {
  constexpr int kBackfits = 3;
  const RowStatistics statistics = statistics_of(rows);
  const std::vector<double> spreads = spread_about(statistics.target_means, rows).by_target;
  std::vector<Bins> bins;
  for (size_t i = 0; i < rows.input_count; ++i) {
    bins.push_back(quantile_bins(rows, i, statistics.sorted_inputs[i]));
  }
  Strengths strengths(bins.size(), std::vector<double>(bins.size()));
  for (size_t target = 0; target < rows.target_count; ++target) {
    if (spreads[target] == 0) continue;
    std::vector<double> rest(rows.size());
    for (size_t row = 0; row < rest.size(); ++row) {
      rest[row] = rows.targets[row * rows.target_count + target] / spreads[target];
    }
    for (size_t pass = 0; pass < kBackfits * bins.size(); ++pass) {
      const Bins& own = bins[pass % bins.size()];
      const std::vector<double> means = cell_means(rest, own, own);
      for (size_t row = 0; row < rest.size(); ++row) rest[row] -= means[own[row] * (kBins + 1)];
    }
    for (size_t a = 0; a < bins.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        const std::vector<double> means = cell_means(rest, bins[a], bins[b]);
        for (size_t row = 0; row < rest.size(); ++row) {
          strengths[a][b] += rest[row] * means[bins[a][row] * kBins + bins[b][row]];
        }
        strengths[b][a] = strengths[a][b];
      }
    }
  }
  return strengths;
}

// Joins the two groups that interact most, then the next two, and so on. A tree is uneven only at
// its end, so once the groups differ in size the last one stays last.
std::vector<Group> join_pairs(std::vector<Group> groups, const Strengths& strengths) {
  const auto strength = [&](const Group& first, const Group& second) {
    double sum = 0;
    for (const uint32_t a : first) {
      for (const uint32_t b : second) sum += strengths[a][b];
    }
    return sum / second.size();
  };
  const size_t held_back = groups.size() % 2 != 0 && groups.back().size() != groups[0].size();
  std::vector<Group> joined;
  while (groups.size() > 1) {
    std::pair<size_t, size_t> best{0, 1};
    for (size_t b = 1; b + held_back < groups.size(); ++b) {
      for (size_t a = 0; a < b; ++a) {
        if (strength(groups[a], groups[b]) > strength(groups[best.first], groups[best.second])) {
          best = {a, b};
        }
      }
    }
    Group& pair = joined.emplace_back(groups[best.first]);
    pair.insert(pair.end(), groups[best.second].begin(), groups[best.second].end());
    groups.erase(groups.begin() + best.second);
    groups.erase(groups.begin() + best.first);
  }
  std::stable_sort(joined.begin(), joined.end(),
                   [](const Group& a, const Group& b) { return a.size() > b.size(); });
  joined.insert(joined.end(), groups.begin(), groups.end());
  return joined;
}

}  // namespace

std::vector<uint32_t> order_by_interaction(const Rows& rows) {
  const Strengths strengths = interactions(rows);
  std::vector<Group> groups;
  for (uint32_t input = 0; input < rows.input_count; ++input) groups.push_back({input});
  while (groups.size() > 1) groups = join_pairs(groups, strengths);
  for (uint32_t& input : groups[0]) ++input;
  return groups[0];
}

}  // namespace cmacsim
