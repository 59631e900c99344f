// Seeded choices that are the same with every C++ library, and cheap to seed.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace cmacsim::testbench {

class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) { state_ = next(); }

  // SplitMix64
  uint64_t next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }
  uint32_t word() { return next() >> 32; }
  uint32_t below(uint64_t limit) { return next() % limit; }
  uint32_t between(uint32_t low, uint32_t high) { return low + below(uint64_t{high} - low + 1); }
  // Either end half of the time, as faults gather there.
  uint32_t edgy(uint32_t low, uint32_t high) {
    return percent(50) ? between(low, high) : pick({low, high, high});
  }
  bool percent(uint32_t chance) { return below(100) < chance; }
  double unit() { return static_cast<double>(next() >> 11) / (uint64_t{1} << 53); }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  uint64_t state_;
};

}  // namespace cmacsim::testbench
