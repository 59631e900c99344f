// The arithmetic in which a hash reduces virtual addresses.
#pragma once

#include <cstdint>

#include "cmac_registers.hpp"

namespace cmacsim::core {

// Polynomials over GF(2) modulo the network's divisor, or whole numbers modulo its size.
class HashRing {
 public:
  explicit HashRing(const cmac::NetworkRegisters& registers)
      : modular_(registers.hash == static_cast<uint32_t>(cmac::Hash::kRemainder)),
        size_(registers.hash == static_cast<uint32_t>(cmac::Hash::kMixed) ? uint64_t{1} << 32
                                                                          : registers.size),
        divisor_(size_ | registers.polynomial) {}

  uint32_t one() const { return size_ > 1 ? 1 : 0; }

  uint32_t difference(uint32_t a, uint32_t b) const {
    return modular_ ? (a + size_ - b) % size_ : a ^ b;
  }

  uint32_t times(uint32_t element, uint32_t number) const {
    if (modular_) return uint64_t{element} * number % size_;
    uint64_t product = 0;
    for (uint64_t power = element; number != 0; number >>= 1) {
      if (number & 1) product ^= power;
      power <<= 1;
      if (power & size_) power ^= divisor_;
    }
    return product;
  }

 private:
  bool modular_;
  uint64_t size_;
  uint64_t divisor_;
};

}  // namespace cmacsim::core
