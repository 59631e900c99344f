#include "rv32/costs.hpp"

#include "rv32/csr_file.hpp"

namespace cmacsim::rv32 {
namespace {

constexpr unsigned kIbexDivision = 37;
constexpr unsigned kIbexDivisionByZero = 2;
constexpr unsigned kPicoFetch = 3;  // the least that any instruction takes

constexpr unsigned either(unsigned chosen, unsigned usual) { return chosen != 0 ? chosen : usual; }

constexpr bool is_immediate_shift(Op op) { return is_within(op, Op::kSlli, Op::kSrai); }

}  // namespace

bool drains_pipeline(const Instruction& instruction) {
  const Op op = instruction.op;
  if (!is_within(op, Op::kCsrrw, Op::kCsrrci)) return op == Op::kMret || op == Op::kWfi;
  const unsigned number = field(instruction.immediate, 31, 20);
  const bool writes = op == Op::kCsrrw || op == Op::kCsrrwi || instruction.rs1 != 0;
  return writes && number != kMscratch && number != kMepc;
}

Costs::Costs(const Timing& timing, Ram ram)
    : timing_(timing),
      ram_(ram),
      is_pico_(timing.core == Core::kPicoRv32),
      straddle_(needs_prefetcher() ? 0 : 1 + timing.instruction_wait_states),
      taken_(either(timing.branch_taken, is_pico_ ? 5 : 3)),
      zero_divisor_saving_(is_pico_ || timing.divide != 0 ? 0
                                                          : kIbexDivision - kIbexDivisionByZero),
      second_access_(1 + timing.ram_wait_states) {
  timing.validate();
  // PicoRV32 shifts by four bits or by one in a cycle.
  for (unsigned amount = 0; is_pico_ && timing.alu == 0 && amount < shift_steps_.size(); ++amount)
    shift_steps_[amount] = amount / 4 + amount % 4;
}

unsigned Costs::own_cycles(const Instruction& instruction) const {
  const Op op = instruction.op;
  const auto cost = [&](unsigned chosen, unsigned on_ibex, unsigned on_pico) {
    return either(chosen, is_pico_ ? on_pico : on_ibex);
  };
  const unsigned load = cost(timing_.load, 2, 5) + timing_.ram_wait_states;
  const unsigned store = cost(timing_.store, 2, 5) + timing_.ram_wait_states;
  if (op == Op::kMul) return cost(timing_.multiply, 3, 40);
  if (is_within(op, Op::kMulh, Op::kMulhu)) return cost(timing_.multiply, 4, 72);
  if (is_within(op, Op::kDiv, Op::kRemu)) return cost(timing_.divide, kIbexDivision, 40);
  if (is_load(op) || op == Op::kLr) return load;
  if (is_within(op, Op::kSb, Op::kSw) || op == Op::kSc) return store;
  // Neither core has the A extension.
  if (op == Op::kAmo) return load + store;
  if (is_within(op, Op::kBeq, Op::kBgeu)) return cost(timing_.branch_not_taken, 1, 3);
  if (op == Op::kJal) return cost(timing_.jump, 2, 3);
  if (op == Op::kJalr) return cost(timing_.jump, 2, 6);
  if (op == Op::kMret) return cost(timing_.jump, 3, 5);
  if (op == Op::kFence || op == Op::kFenceI)
    return cost(timing_.system, op == Op::kFence ? 1 : 2, 3);
  if (op >= Op::kCsrrw) return cost(timing_.system, drains_pipeline(instruction) ? 3 : 1, 4);
  return cost(timing_.alu, 1, is_immediate_shift(op) || is_register_shift(op) ? 4 : 3);
}

void Costs::price(Instruction& instruction, std::uint32_t pc) const {
  const Op op = instruction.op;
  const std::uint32_t next = pc + instruction.length;
  const unsigned waits = is_pico_ ? timing_.instruction_wait_states : 0;
  // PicoRV32 fetches the next instruction during this one, but keeps the rest of the last word.
  const unsigned first_word = next % 4 == 0 ? waits : 0;
  const unsigned second_word = is_pico_ ? straddle(next) : 0;
  unsigned cycles = own_cycles(instruction);
  unsigned spare = 0;
  if (is_within(op, Op::kJal, Op::kMret)) {
    cycles += waits + (op == Op::kJal ? straddle(pc + instruction.immediate) : 0);
  } else if (is_within(op, Op::kLb, Op::kBgeu)) {
    cycles += first_word + second_word;
    const std::uint32_t target = pc + instruction.immediate;
    // A slow word is taken for that of a target in an upper half, which it may then fetch twice.
    const bool repeats = first_word != 0 && is_long(next + 2) && target % 4 != 0;
    const unsigned jumping = waits + straddle(target);
    if (op >= Op::kBeq) spare = first_word + second_word + jumping + (repeats ? 2 + jumping : 0);
  } else {
    spare = first_word == 0 ? 0 : std::max(cycles, kPicoFetch + first_word) - cycles;
    cycles += spare + second_word;
    if (op == Op::kFenceI && !is_pico_) cycles += straddle(next);
  }
  instruction.cycles = cycles;
  instruction.spare_cycles = spare;
  if (is_immediate_shift(op)) instruction.cycles = shift(instruction, instruction.immediate);
}

unsigned Costs::trap(bool is_drained) const {
  return either(timing_.trap, is_pico_ ? 4 + timing_.instruction_wait_states : is_drained ? 2 : 3);
}

}  // namespace cmacsim::rv32
