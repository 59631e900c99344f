#include "cmacsim/data/input_ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cmacsim/data/ranks.hpp"

namespace cmacsim {
namespace {

constexpr size_t kRankBins = 16;

// Takes each bin's mean out of `values`, and returns the squares that this removes beyond chance.
double remove_bin_means(std::vector<double>& values, const std::vector<uint8_t>& bins) {
  double sums[kRankBins] = {};
  double counts[kRankBins] = {};
  for (size_t row = 0; row < values.size(); ++row) {
    sums[bins[row]] += values[row];
    ++counts[bins[row]];
  }
  const double before = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  for (size_t row = 0; row < values.size(); ++row)
    values[row] -= sums[bins[row]] / counts[bins[row]];
  double removed = before / values.size();
  for (size_t bin = 0; bin < kRankBins; ++bin)
    removed += counts[bin] == 0 ? 0 : sums[bin] * sums[bin] / counts[bin] - before / values.size();
  return removed;
}

}  // namespace

std::vector<RankedInput> rank_inputs(const Rows& all, size_t count) {
  constexpr size_t kMostRows = 5000;
  const Rows rows = all.thinned_to(kMostRows);
  std::vector<std::vector<uint8_t>> bins(rows.input_count);
  for (size_t i = 0; i < bins.size(); ++i) {
    for (const double rank : mean_ranks(column_of(rows.inputs, i, rows.input_count, kMostRows)))
      bins[i].push_back(rank * kRankBins / (rows.size() + 1));
  }
  // Each target is scaled so that their squares together are 1.
  std::vector<std::vector<double>> left;
  const std::vector<double> means = target_means(rows);
  for (const double spread : spread_about(means, rows).by_target) {
    const size_t target = left.size();
    const double scale = spread > 0 ? spread * std::sqrt(rows.targets.size()) : 1;
    for (double& value :
         left.emplace_back(column_of(rows.targets, target, rows.target_count, kMostRows)))
      value = (value - means[target]) / scale;
  }
  std::vector<RankedInput> ranked;
  while (ranked.size() < std::min(count, rows.input_count)) {
    RankedInput best{0, -HUGE_VAL};
    for (size_t i = 0; i < bins.size(); ++i) {
      if (bins[i].empty()) continue;
      double share = 0;
      for (std::vector<double> values : left) share += remove_bin_means(values, bins[i]);
      if (share > best.share) best = {i, share};
    }
    for (std::vector<double>& values : left) remove_bin_means(values, bins[best.input]);
    bins[best.input].clear();
    ranked.push_back({best.input, std::max(best.share, 0.0)});
  }
  return ranked;
}

}  // namespace cmacsim
