#include "cmacsim/data/repetition.hpp"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>

namespace cmacsim {

namespace {

// Compares stretches of two sets of signals.
class Likeness {
 public:
  explicit Likeness(const Signals& whole) : whole_(whole) {
    for (const std::vector<double>& signal : whole) {
      variances_.push_back(signal.empty() ? 0 : boost::math::statistics::variance(signal));
    }
  }

  // Whether the first `steps` of `part` are those of the whole from `first` on.
  bool matches(const Signals& part, size_t steps, size_t first) const {
    constexpr size_t kMostCompared = 500;
    constexpr double kLittleNoise = 0.1;  // of a signal's standard deviation
    const size_t compared = std::min(steps, kMostCompared);
    for (size_t column = 0; column < part.size(); ++column) {
      double allowed = kLittleNoise * kLittleNoise * compared * variances_[column];
      for (size_t i = 0; i < compared; ++i) {
        const size_t step = i * steps / compared;
        allowed -= std::pow(part[column][step] - whole_[column][first + step], 2);
        if (allowed < 0) return false;
      }
    }
    return steps != 0;
  }

 private:
  const Signals& whole_;
  std::vector<double> variances_;
};

}  // namespace

bool repeats_part_of(const Signals& part, const Signals& whole) {
  const Likeness likeness(whole);
  const size_t steps = part.at(0).size();
  for (size_t first = 0; first + steps <= whole[0].size(); ++first) {
    if (likeness.matches(part, steps, first)) return true;
  }
  return false;
}

size_t period_of(const Signals& signals) {
  const Likeness likeness(signals);
  const size_t steps = signals.at(0).size();
  size_t shift = 1;
  const auto pass_while = [&](bool matching) {
    while (shift <= steps / 2 && likeness.matches(signals, steps - shift, shift) == matching) {
      ++shift;
    }
    return shift;
  };
  pass_while(true);  // a slow signal is like itself a step later
  const size_t first = pass_while(false);
  return first > steps / 2 ? 0 : (first + pass_while(true) - 1) / 2;
}

}  // namespace cmacsim
