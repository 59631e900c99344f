#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "rv32/memory.hpp"

namespace cmacsim::rv32 {

/// A byte for each page of RAM: not zero if a store that starts there needs a closer look. One
/// test in the interpreter then covers decoded code, routes and watchpoints.
class StoreGuards {
 public:
  enum Reason : std::uint8_t { kCode = 1, kObserved = 2 };

  explicit StoreGuards(std::uint32_t ram_size) : pages_((ram_size >> kPageBits) + 1) {}

  bool guarded(std::uint32_t offset) const { return pages_[offset >> kPageBits] != 0; }

  void set(AddressRange range, Reason reason, bool guarded) {
    constexpr std::int64_t kReach = 3;  // a misaligned word can start this far below the range
    const std::int64_t first = std::max<std::int64_t>(range.address - kReach - kRamBase, 0);
    const std::int64_t end = std::min(static_cast<std::int64_t>(range.end()) - kRamBase,
                                      static_cast<std::int64_t>(pages_.size() << kPageBits));
    for (std::int64_t page = first >> kPageBits; page << kPageBits < end; ++page) {
      pages_[page] = guarded ? pages_[page] | reason : pages_[page] & ~reason;
    }
  }

 private:
  static constexpr unsigned kPageBits = 8;

  std::vector<std::uint8_t> pages_;
};

}  // namespace cmacsim::rv32
