#include "rv32/code_cache.hpp"

#include <algorithm>
#include <cstring>
#include <new>

namespace cmacsim::rv32 {

Instruction fetch(Ram ram, std::uint32_t pc) {
  std::uint16_t halves[2] = {};
  for (unsigned half = 0; half < 2; ++half) {
    const std::uint32_t address = pc + 2 * half;
    if (!ram.contains(address, 2)) return make_instruction(Op::kFetchFault, 0, 0, 0, address);
    std::memcpy(&halves[half], ram.at(address), 2);
    if (is_compressed(halves[0])) return decode_compressed(halves[0]);
  }
  return decode(halves[0] | std::uint32_t{halves[1]} << 16);
}

CodeCache::CodeCache(std::uint32_t ram_size)
    : slots_(static_cast<Instruction*>(std::calloc(ram_size / 2 + 1, sizeof(Instruction))),
             std::free) {
  if (!slots_) throw std::bad_alloc();
}

void CodeCache::insert(std::uint32_t pc, const Instruction& instruction) {
  slots_[(pc - kRamBase) / 2] = instruction;
  lowest_ = std::min(lowest_, pc);
  highest_ = std::max(highest_, pc);
}

void CodeCache::invalidate(AddressRange range) {
  // A four-byte instruction may start in the halfword before the range.
  const std::uint64_t first = std::max((std::max(range.address, 2U) & ~1U) - 2, lowest_);
  const std::uint64_t end = std::min(range.end(), std::uint64_t{highest_} + 1);
  for (std::uint64_t pc = first; pc < end; pc += 2) {
    Op& op = slots_[(pc - kRamBase) / 2].op;
    if (op != Op::kUndecoded) op = Op::kUndecoded;  // a blind write would commit the host's page
  }
}

}  // namespace cmacsim::rv32
