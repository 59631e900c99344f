#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace cmacsim::rv32 {

/// A shadow stack of the calls and traps in progress. It needs no frame pointer and no unwind
/// table, and survives a smashed stack. It keeps the innermost kDepth entries.
class CallChain {
 public:
  static constexpr unsigned kDepth = 256;

  void call(std::uint32_t site, std::uint32_t return_address) {
    entries_[++top_ % kDepth] = {site, return_address};
    if (size_ < kDepth) ++size_;
  }
  /// Leaves every call down to the one that returns here, which may be several after a longjmp.
  void return_to(std::uint32_t address) {
    for (unsigned depth = 0; depth < size_; ++depth) {
      if (at(depth).return_address == address) {
        top_ -= depth + 1;
        size_ -= depth + 1;
        return;
      }
    }
  }

  void enter_trap(std::uint32_t pc) { call(pc, kTrapMark); }
  void leave_trap() { return_to(kTrapMark); }

  unsigned depth() const { return top_; }

  /// `pc`, then the address of each call or trapped instruction, innermost first.
  std::vector<std::uint32_t> from(std::uint32_t pc) const {
    std::vector<std::uint32_t> sites(size_ + 1, pc);
    for (unsigned depth = 0; depth < size_; ++depth) sites[depth + 1] = at(depth).site;
    return sites;
  }

 private:
  struct Entry {
    std::uint32_t site;
    std::uint32_t return_address;
  };
  static constexpr std::uint32_t kTrapMark = 1;  // odd, so no jump can reach it

  const Entry& at(unsigned depth) const { return entries_[(top_ - depth) % kDepth]; }

  std::array<Entry, kDepth> entries_{};
  unsigned top_ = 0;
  unsigned size_ = 0;
};

}  // namespace cmacsim::rv32
