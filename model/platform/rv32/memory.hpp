#pragma once

#include <cstdint>

namespace cmacsim::rv32 {

inline constexpr std::uint32_t kRamBase = 0x80000000;

/// The bytes at kRamBase, which the platform owns.
struct Ram {
  std::uint8_t* bytes = nullptr;
  std::uint32_t size = 0;

  bool contains(std::uint32_t address, std::uint64_t length) const {
    return address >= kRamBase && address - kRamBase + length <= size;
  }
  std::uint8_t* at(std::uint32_t address) const { return bytes + (address - kRamBase); }
};

struct AddressRange {
  std::uint32_t address = 0;
  std::uint32_t size = 0;

  std::uint64_t end() const { return std::uint64_t{address} + size; }
  /// For the range of one access, whose size is a power of two.
  bool aligned() const { return (address & (size - 1)) == 0; }
  bool overlaps(AddressRange other) const {
    return size != 0 && other.size != 0 && address < other.end() && other.address < end();
  }
};

enum class Access : std::uint8_t { kRead = 1, kWrite = 2, kReadOrWrite = 3 };

/// The accesses of one kind to one range.
struct AccessFilter {
  AddressRange range;
  Access access = Access::kReadOrWrite;

  bool includes(Access kind) const {
    return (static_cast<unsigned>(access) & static_cast<unsigned>(kind)) != 0;
  }
  bool operator==(const AccessFilter& other) const {
    return range.address == other.range.address && range.size == other.range.size &&
           access == other.access;
  }
};

}  // namespace cmacsim::rv32
