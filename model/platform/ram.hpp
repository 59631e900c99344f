// The platform's memory. The processor and the DMA engine each have their own port to it.
#pragma once

#include <cstdint>
#include <vector>

#include "firmware/memory_map.hpp"

namespace cmacsim::platform {

class Ram {
 public:
  // The spare words let the DMA engine fetch a whole beat at the very end.
  explicit Ram(uint32_t bytes) : bytes_(bytes), words_(bytes / 4 + 17) {}

  uint32_t size() const { return bytes_; }
  bool contains(uint32_t address, uint64_t bytes) const {
    return address >= cmac::map::kRam && address - cmac::map::kRam + bytes <= bytes_;
  }

  template <class T>
  T* at(uint32_t address) {
    return reinterpret_cast<T*>(data() + (address - cmac::map::kRam));
  }
  uint32_t address_of(const void* memory) {
    return cmac::map::kRam + (static_cast<const uint8_t*>(memory) - data());
  }
  uint8_t* data() { return reinterpret_cast<uint8_t*>(words_.data()); }

 private:
  uint32_t bytes_;
  std::vector<uint32_t> words_;
};

}  // namespace cmacsim::platform
