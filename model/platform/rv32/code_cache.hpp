#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "rv32/instruction.hpp"
#include "rv32/memory.hpp"

namespace cmacsim::rv32 {

/// Decodes the instruction that is at `pc` now.
Instruction fetch(Ram ram, std::uint32_t pc);

/// A slot for each halfword of RAM, and one for code that runs off its end: the instruction that
/// starts there, or Op::kUndecoded. The host commits memory only for parts that have held code.
class CodeCache {
 public:
  explicit CodeCache(std::uint32_t ram_size);

  const Instruction* slots() const { return slots_.get(); }
  void insert(std::uint32_t pc, const Instruction& instruction);
  /// Forgets every instruction that has a byte in `range`.
  void invalidate(AddressRange range);

 private:
  std::unique_ptr<Instruction[], decltype(&std::free)> slots_;
  // Bounds on the addresses of the decoded instructions, which make invalidating data cheap.
  std::uint32_t lowest_ = UINT32_MAX;
  std::uint32_t highest_ = 0;
};

}  // namespace cmacsim::rv32
