// The sample order of an epoch. Firmware and the untimed learners share it, so they agree.
#pragma once

#include <stdint.h>

namespace cmac {

class Shuffler {
 public:
  explicit Shuffler(uint32_t seed) : state_(seed) {}

  // Shuffles `order` further; it starts as 0, 1, 2, ... before the first epoch.
  void shuffle(uint32_t* order, uint32_t count) {
    for (; count > 1; --count) {
      const auto pick = static_cast<uint32_t>(uint64_t{next()} * count >> 32);
      const uint32_t row = order[pick];
      order[pick] = order[count - 1];
      order[count - 1] = row;
    }
  }

 private:
  // A Weyl sequence through MurmurHash3's finaliser: 32-bit arithmetic only, and any seed works.
  uint32_t next() {
    uint32_t z = state_ += 0x9E3779B9;
    z = (z ^ (z >> 16)) * 0x85EBCA6B;
    z = (z ^ (z >> 13)) * 0xC2B2AE35;
    return z ^ (z >> 16);
  }

  uint32_t state_;
};

}  // namespace cmac
