#include "testbench/verification/shrink.hpp"

#include <algorithm>

namespace cmacsim::testbench {
namespace {

class Shrinker {
 public:
  Shrinker(Stimulus failing, const std::function<bool(const Stimulus&)>& fails)
      : best_(std::move(failing)), fails_(fails) {
    best_.only = best_.action_numbers();
  }

  Stimulus run() {
    if (best_.traffic == Traffic::kReset) try_change([](auto& s) { s.traffic = Traffic::kPins; });
    if (best_.traffic == Traffic::kPins) try_change([](auto& s) { s.traffic = Traffic::kMixed; });
    drop_tail();
    for (size_t before = SIZE_MAX; size() < before;) {
      before = size();
      for (size_t run = (size() + 1) / 2; run != 0; run /= 2) drop_runs_of(run);
    }
    for (uint32_t longest = 1; longest < best_.longest; longest *= 2) {
      try_change([&](auto& s) { s.longest = longest; });
    }
    drop_runs_of(1);
    return best_;
  }

 private:
  size_t size() const { return best_.action_numbers().size(); }

  template <class Change>
  bool try_change(Change change) {
    if (trials_left_ == 0) return false;
    --trials_left_;
    Stimulus changed = best_;
    change(changed);
    if (!fails_(changed)) return false;
    best_ = std::move(changed);
    return true;
  }

  bool try_without(size_t from, size_t to) {
    std::vector<uint64_t> kept = best_.action_numbers();
    kept.erase(kept.begin() + from, kept.begin() + to);
    return try_change([&](auto& s) { s.only = kept; });
  }

  // What follows the failure cannot matter, so a bisection finds where that is.
  void drop_tail() {
    for (size_t least = 0; least < size();) {
      const size_t kept = (least + size()) / 2;
      if (!try_without(kept, size())) least = kept + 1;
    }
  }

  void drop_runs_of(size_t run) {
    for (size_t from = 0; from < size();) {
      const size_t to = std::min(from + run, size());
      if (!try_without(from, to)) from = to;
    }
  }

  Stimulus best_;
  const std::function<bool(const Stimulus&)>& fails_;
  uint32_t trials_left_ = 300;
};

}  // namespace

Stimulus shrink(Stimulus failing, const std::function<bool(const Stimulus&)>& fails) {
  return Shrinker(std::move(failing), fails).run();
}

}  // namespace cmacsim::testbench
