#include "cmacsim/data/split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

#include "cmacsim/data/ranks.hpp"
#include "firmware/shuffle.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// With fewer different inputs than this, holding one out would only hide a setting.
constexpr size_t kLeastGroups = 10;
constexpr size_t kMostExamined = 20'000;
// Standard deviations. A shuffled column goes past this about once in 100,000.
constexpr double kBeyondChance = 4.3;

uint64_t digest_of_inputs(const Rows& rows, size_t row) {
  uint64_t digest = 0;
  for (size_t i = 0; i < rows.input_count; ++i) {
    const double value = rows.input(row, i) + 0.0;  // -0 is 0
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    digest = (digest ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
    digest ^= digest >> 29;
  }
  return digest;
}

// Rows with equal inputs, each led by the first of them.
class Groups {
 public:
  explicit Groups(const Rows& rows) : leader_of_(rows.size()) {
    std::vector<std::pair<uint64_t, uint32_t>> sorted(rows.size());
    for (uint32_t row = 0; row < sorted.size(); ++row) {
      sorted[row] = {digest_of_inputs(rows, row), row};
    }
    std::sort(sorted.begin(), sorted.end());
    std::vector<bool> leads(rows.size());
    for (size_t first = 0, end = 0; first < sorted.size(); first = end) {
      for (; end < sorted.size() && sorted[end].first == sorted[first].first; ++end) {
        leader_of_[sorted[end].second] = sorted[first].second;
      }
      // So common a point, such as a machine at rest, must be learned, and would swamp a test.
      leads[sorted[first].second] = end - first == 1 || (end - first) * kLeastGroups <= rows.size();
    }
    for (uint32_t row = 0; row < leads.size(); ++row) {
      if (leads[row]) leaders_.push_back(row);
    }
    if (leaders_.size() >= kLeastGroups) return;
    std::iota(leader_of_.begin(), leader_of_.end(), 0);
    leaders_ = leader_of_;
  }

  // Of the groups that can be held out, in the table's order.
  const std::vector<uint32_t>& leaders() const { return leaders_; }

  // `fifth_of` takes the place of a leader in leaders().
  template <class FifthOf>
  Fifths fifths(FifthOf fifth_of) const {
    Fifths fifths(leader_of_.size(), kFifths);
    for (size_t i = 0; i < leaders_.size(); ++i) fifths[leaders_[i]] = fifth_of(i);
    for (size_t row = 0; row < fifths.size(); ++row) fifths[row] = fifths[leader_of_[row]];
    return fifths;
  }

 private:
  std::vector<uint32_t> leader_of_;
  std::vector<uint32_t> leaders_;
};

// One of each five in turn goes to each fifth, which leaves no long gap in a sweep.
Fifths scattered(const Groups& groups) {
  cmac::Shuffler shuffler(0);
  std::array<uint32_t, kFifths> draw = {0, 1, 2, 3, 4};
  return groups.fifths([&](size_t place) {
    if (place % kFifths == 0) shuffler.shuffle(draw.data(), draw.size());
    return draw[place % kFifths];
  });
}

// Runs of neighbouring groups from all over the table.
std::vector<uint32_t> examined_rows(const Groups& groups) {
  constexpr size_t kRun = 1000;
  const std::vector<uint32_t>& all = groups.leaders();
  const size_t stride = kRun * ((all.size() + kMostExamined - 1) / kMostExamined);
  std::vector<uint32_t> rows;
  for (size_t i = 0; i < all.size(); ++i) {
    if (i % stride < kRun) rows.push_back(all[i]);
  }
  return rows;
}

bool neighbours_are_alike(const std::vector<double>& values) {
  constexpr double kAlike = 0.5;
  const std::vector<double> ranks = mean_ranks(values);
  const double alikeness =
      correlation({ranks.begin(), ranks.end() - 1}, {ranks.begin() + 1, ranks.end()});
  return alikeness > std::max(kAlike, kBeyondChance / std::sqrt(values.size()));
}

// Whether held-out rows follow each other when sorted by these values, as they do when the split
// keeps step with a setting that goes round.
bool held_out_rows_clump(const std::vector<double>& values, const std::vector<bool>& held_out) {
  std::vector<uint32_t> order = shuffled_places(values.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return values[a] < values[b]; });
  double pairs = 0;
  for (size_t i = 1; i < order.size(); ++i) pairs += held_out[order[i - 1]] && held_out[order[i]];
  const double count = std::count(held_out.begin(), held_out.end(), true);
  const double share = count / values.size();
  return pairs - (count - 1) * share > kBeyondChance * std::sqrt(count * share) * (1 - share) + 0.5;
}

struct RowOrder {
  bool neighbours_alike = false;
  bool period_of_five = false;
};

RowOrder order_of(const Rows& rows, const Groups& groups) {
  const std::vector<uint32_t> examined = examined_rows(groups);
  std::vector<bool> held_out;
  held_out.reserve(examined.size());
  for (const uint32_t row : examined) held_out.push_back(row % kFifths == kLastFifth);
  // Repeats that stand together can put every group's leader on one side.
  const double count = examined.size();
  const double surplus = std::count(held_out.begin(), held_out.end(), true) - count / kFifths;
  RowOrder order;
  order.period_of_five = std::abs(surplus) > (count / kFifths + 1) / 2;
  for (size_t input = 0; input < rows.input_count; ++input) {
    std::vector<double> values;
    values.reserve(examined.size());
    for (const uint32_t row : examined) values.push_back(rows.input(row, input));
    order.neighbours_alike |= neighbours_are_alike(values);
    order.period_of_five |= held_out_rows_clump(values, held_out);
  }
  return order;
}

Split split_by(SplitRule rule, const std::string& why) {
  constexpr std::array kTests = {"rows 5, 10, 15, ... are", "a random row of every five is",
                                 "the last fifth is"};
  const auto index = static_cast<size_t>(rule);
  return {kSplitNames[index], fmt::format("{} the test, as {}", kTests.at(index), why),
          rule == SplitRule::kTail};
}

}  // namespace

std::vector<uint32_t> shuffled_places(size_t count) {
  std::vector<uint32_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  cmac::Shuffler(0).shuffle(places.data(), places.size());
  return places;
}

Fifths shuffled_fifths(const Rows& rows) {
  const Groups groups(rows);
  const std::vector<uint32_t> places = shuffled_places(groups.leaders().size());
  return groups.fifths([&](size_t place) { return kLastFifth - places[place] % kFifths; });
}

Fifths fifths_in_blocks(const Rows& rows) {
  const size_t count = rows.size();
  Fifths fifths(count);
  size_t moved = 0;
  for (size_t row = 0; row < count; ++row) {
    fifths[row] = row * kFifths / count;
    const bool joins = row != 0 && fifths[row] != fifths[row - 1] && moved < count / kFifths / 2 &&
                       digest_of_inputs(rows, row) == digest_of_inputs(rows, row - 1);
    moved = joins ? moved + 1 : 0;
    if (joins) fifths[row] = fifths[row - 1];
  }
  return fifths;
}

SplitRows split_rows(const Rows& rows, SplitRule rule, const std::string& time_column) {
  constexpr const char* kGiven = "data.split says";
  const bool given = rule != SplitRule::kAuto;
  if (rule == SplitRule::kTail || (!given && !time_column.empty())) {
    const std::string why = given ? kGiven
                                  : fmt::format(
                                        "the rows follow the time in {}. For a designed sweep, set "
                                        "data.split = \"random\"",
                                        in_quotes(time_column));
    return {split_by(SplitRule::kTail, why), fifths_in_blocks(rows)};
  }
  if (rule == SplitRule::kEveryFifth) {
    Fifths fifths(rows.size());
    for (size_t row = 0; row < fifths.size(); ++row) fifths[row] = row % kFifths;
    return {split_by(rule, kGiven), fifths};
  }
  const Groups groups(rows);
  const RowOrder order = given ? RowOrder{} : order_of(rows, groups);
  SplitRows chosen;
  if (given || order.neighbours_alike || order.period_of_five) {
    const char* why = given                    ? kGiven
                      : order.neighbours_alike ? "neighbouring rows are alike"
                                               : "every fifth row would follow a pattern in them";
    chosen = {split_by(SplitRule::kRandom, why), scattered(groups)};
  } else {
    chosen = {split_by(SplitRule::kEveryFifth, "the rows are in no order"),
              groups.fifths([&](size_t place) { return groups.leaders()[place] % kFifths; })};
  }
  chosen.split.maybe_log = order.neighbours_alike;
  if (groups.leaders().size() != rows.size()) {
    chosen.split.reason += "; rows with equal inputs stay on one side";
  }
  return chosen;
}

size_t count_repeats(const Rows& test, const Rows& train) {
  std::vector<uint64_t> seen(train.size());
  for (size_t row = 0; row < seen.size(); ++row) seen[row] = digest_of_inputs(train, row);
  std::sort(seen.begin(), seen.end());
  size_t repeats = 0;
  for (size_t row = 0; row < test.size(); ++row) {
    repeats += std::binary_search(seen.begin(), seen.end(), digest_of_inputs(test, row));
  }
  return repeats;
}

}  // namespace cmacsim
