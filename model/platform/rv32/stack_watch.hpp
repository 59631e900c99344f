#pragma once

#include <cstdint>

#include "rv32/memory.hpp"

namespace cmacsim::rv32 {

/// Follows the depth of one stack, from the instructions that move sp by an amount. Loading sp with
/// an address is a switch of stacks, and what firmware does on another stack is not watched.
class StackWatch {
 public:
  explicit StackWatch(AddressRange stack = {})
      : bottom_(stack.address), top_(stack.address + stack.size), deepest_(top_) {}

  bool active() const { return top_ != bottom_; }
  std::uint32_t size() const { return top_ - bottom_; }
  /// After an overflow, this includes the frame that did not fit.
  std::uint32_t peak() const { return top_ - deepest_; }

  /// False if moving sp like this overflows the stack.
  bool allows(std::uint32_t from, std::uint32_t to) {
    if (__builtin_expect(to >= deepest_ && to >= bottom_, 1) || !holds(from)) return true;
    if (to < deepest_) deepest_ = to;
    return to >= bottom_;
  }

 private:
  /// The bottom of this stack may be the top of another. It is this one's only if this one is full.
  bool holds(std::uint32_t sp) const {
    return sp <= top_ && (sp > bottom_ || (sp == bottom_ && deepest_ == bottom_));
  }

  std::uint32_t bottom_;
  std::uint32_t top_;
  std::uint32_t deepest_;
};

}  // namespace cmacsim::rv32
