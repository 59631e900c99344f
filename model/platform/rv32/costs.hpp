#pragma once

#include <algorithm>
#include <array>

#include "rv32/instruction.hpp"
#include "rv32/memory.hpp"
#include "rv32/timing.hpp"

namespace cmacsim::rv32 {

/// The cycles of each instruction on a core, from its start to the next one's. What the code alone
/// decides is worked out once, by price(); the rest is for the interpreter to add.
class Costs {
 public:
  Costs(const Timing& timing, Ram ram);

  /// Fills in `cycles` and `spare_cycles`.
  void price(Instruction& instruction, std::uint32_t pc) const;

  /// Ibex fetches ahead, so with wait states a Prefetcher has to say when an instruction starts.
  bool needs_prefetcher() const { return !is_pico_ && timing_.instruction_wait_states != 0; }

  unsigned taken_branch(const Instruction& branch) const { return taken_ + branch.spare_cycles; }
  unsigned shift(const Instruction& shift, std::uint32_t amount) const {
    return shift.cycles + std::max(shift_steps_[amount % 32], shift.spare_cycles) -
           shift.spare_cycles;
  }
  unsigned division(const Instruction& division, std::uint32_t divisor) const {
    return division.cycles - (divisor == 0 ? zero_divisor_saving_ : 0);
  }
  /// Added to a jump to `target`. An instruction that lies in two words takes two fetches.
  unsigned straddle(std::uint32_t target) const {
    return target % 4 != 0 && is_long(target) ? straddle_ : 0;
  }
  /// Added to a load or store in RAM that lies in two words.
  unsigned second_access() const { return second_access_; }

  /// A device has its own wait states, not RAM's.
  unsigned device_access(const Instruction& access) const {
    return access.cycles - timing_.ram_wait_states;
  }
  /// From the start of a load or store to that of its access, and from the end of that to the next
  /// instruction.
  unsigned before_access(const Instruction& access) const {
    return is_pico_ ? device_access(access) - std::min(device_access(access), 2U) : 0;
  }
  unsigned after_access() const { return is_pico_ ? 2 : 1; }

  /// `is_drained`: Ibex's pipeline has just been emptied, by sleep, mret or a write to a CSR.
  unsigned trap(bool is_drained) const;
  /// From the rise of a line to the instruction after wfi.
  unsigned waking() const { return timing_.system != 0 ? 0 : is_pico_ ? 5 : 2; }

 private:
  bool is_long(std::uint32_t pc) const {
    return ram_.contains(pc, 1) && !is_compressed(*ram_.at(pc));
  }
  unsigned own_cycles(const Instruction& instruction) const;

  Timing timing_;
  Ram ram_;
  bool is_pico_;
  unsigned straddle_;
  unsigned taken_;
  unsigned zero_divisor_saving_;
  unsigned second_access_;
  std::array<std::uint8_t, 32> shift_steps_{};
};

/// Whether Ibex empties its pipeline after it.
bool drains_pipeline(const Instruction& instruction);

}  // namespace cmacsim::rv32
