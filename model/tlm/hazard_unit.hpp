// With overlapped training: when each beat may read, given the write-backs still under way.
#pragma once

#include <vector>

#include "tlm/trace.hpp"

namespace cmacsim::model {

class HazardUnit {
 public:
  explicit HazardUnit(const cmac::Build& build);

  // Fills in how long each beat waits, for a command that could read its first in `first_read`.
  // Returns false, and fills in nothing, if none has to.
  bool find_waits(const int32_t* words, uint32_t overlays, uint32_t beats, Cycle first_read,
                  uint32_t* waits) const;
  void add_learner(const int32_t* words, uint32_t overlays, uint32_t beats, Cycle first_write);

 private:
  struct Learner {
    Cycle first_write = 0;
    Cycle written = 0;  // the cycle after its last write
    std::vector<int32_t> words;
  };
  static constexpr uint32_t kRing = 16;  // holds the longest history, and the command before it

  const Learner& earlier(uint32_t age) const { return learners_[(newest_ - age) % kRing]; }

  uint32_t history_;
  uint32_t lane_bits_;
  bool single_port_;
  std::array<Learner, kRing> learners_{};
  uint32_t newest_ = 0;
};

}  // namespace cmacsim::model
