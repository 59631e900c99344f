#include "tlm/hazard_unit.hpp"

#include <algorithm>

namespace cmacsim::model {

HazardUnit::HazardUnit(const cmac::Build& build)
    : history_(build.history()),
      lane_bits_(cmac::clog2(build.lanes)),
      single_port_(build.single_port) {}

bool HazardUnit::find_waits(const int32_t* words, uint32_t overlays, uint32_t beats,
                            Cycle first_read, uint32_t* waits) const {
  // Commands that are still being written back are of this network, as any other has to drain.
  uint32_t owed = 0;
  bool may_wait = false;
  for (; owed <= history_ && earlier(owed).written > first_read; ++owed) {
    const int32_t* theirs = earlier(owed).words.data();
    uint32_t shared = 0;
    for (uint32_t k = 0; k < overlays; ++k) shared += words[k] == theirs[k];
    may_wait |= shared != 0 || owed == history_ || single_port_;
  }
  if (!may_wait) return false;

  Cycle next = first_read;
  for (uint32_t beat = 0; beat < beats; ++beat) {
    const uint32_t first = beat << lane_bits_;
    const uint32_t end = std::min((beat + 1) << lane_bits_, overlays);
    Cycle read = next;
    for (uint32_t age = 0; age < owed; ++age) {
      bool shares = age == history_;
      for (uint32_t k = first; k < end; ++k) shares |= words[k] == earlier(age).words[k];
      if (shares) read = std::max(read, earlier(age).first_write + beat + 1);
    }
    for (uint32_t age = single_port_ ? owed : 0; age-- != 0;) {
      if (read >= earlier(age).first_write) read = std::max(read, earlier(age).written);
    }
    waits[beat] = read - next;
    next = read + 1;
  }
  return true;
}

void HazardUnit::add_learner(const int32_t* words, uint32_t overlays, uint32_t beats,
                             Cycle first_write) {
  Learner& learner = learners_[++newest_ % kRing];
  learner.first_write = first_write;
  learner.written = first_write + beats;
  learner.words.assign(words, words + overlays);
}

}  // namespace cmacsim::model
