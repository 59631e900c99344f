// The common instructions. Each has a handler for each length, which ends by jumping to the next
// instruction's handler. The host then predicts every such jump separately, and never waits for a
// load to learn where the next instruction is.
#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "rv32/arithmetic.hpp"
#include "rv32/processor.hpp"

namespace cmacsim::rv32 {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "RAM is read in the host's byte order");

/// The pc and the counters travel as arguments, in the host's registers, and are stored in the
/// processor only round the calls that need them.
struct Processor::Interpreter {
  using Slot = const Instruction*;
  using Handler = void (*)(Processor&, Slot, std::uint32_t, Progress);
  static constexpr std::size_t kOps = static_cast<std::size_t>(Op::kWfi) + 1;

  /// Indexed by twice the operation, plus one if it is not compressed.
  static const std::array<Handler, 2 * kOps> kHandlers;

  static void save(Processor& cpu, std::uint32_t pc, Progress now) {
    cpu.pc_ = pc;
    cpu.now_ = now;
  }

  static Progress after(Progress now, unsigned cycles) {
    return {now.cycle + cycles, now.instructions + 1};
  }

  [[gnu::always_inline]] static void dispatch(Processor& cpu, Slot slot, std::uint32_t pc,
                                              Progress now) {
    if (__builtin_expect(now.cycle >= cpu.limit_, 0)) return save(cpu, pc, now);
    kHandlers[2 * static_cast<std::size_t>(slot->op) + slot->length / 4](cpu, slot, pc, now);
  }

  template <unsigned kLength>
  [[gnu::always_inline]] static void next(Processor& cpu, Slot slot, std::uint32_t pc,
                                          Progress now) {
    dispatch(cpu, slot + kLength / 2, pc + kLength, after(now, slot->cycles));
  }

  [[gnu::always_inline]] static void go_to(Processor& cpu, std::uint32_t pc, Progress now) {
    if (__builtin_expect(pc - kRamBase >= cpu.ram_.size, 0)) return save(cpu, pc, now);
    dispatch(cpu, cpu.code_.slots() + (pc - kRamBase) / 2, pc, now);
  }

  template <Op kOp, unsigned kLength>
  static void compute(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    const std::uint32_t a = kOp == Op::kAuipc ? pc : cpu.x_[slot->rs1];
    const std::uint32_t b = kOp < Op::kAdd ? slot->immediate : cpu.x_[slot->rs2];
    cpu.x_[slot->rd] = arithmetic(kOp, a, b);
    const unsigned cycles = is_register_shift(kOp) ? cpu.costs_.shift(*slot, b)
                            : kOp >= Op::kDiv      ? cpu.costs_.division(*slot, b)
                                                   : slot->cycles;
    dispatch(cpu, slot + kLength / 2, pc + kLength, after(now, cycles));
  }

  template <Op kOp, unsigned kLength>
  static void move_stack_pointer(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    const std::uint32_t amount = cpu.x_[slot->rs2] + slot->immediate;
    const std::uint32_t from = cpu.x_[kStackPointerRegister];
    const std::uint32_t to = kOp == Op::kAddToStackPointer ? from + amount : from - amount;
    if (!cpu.stack_.allows(from, to)) {
      save(cpu, pc, now);
      return cpu.overflow_stack(to);
    }
    cpu.x_[kStackPointerRegister] = to;
    next<kLength>(cpu, slot, pc, now);
  }

  template <Op kOp, unsigned kLength>
  static void branch(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    if (branch_taken(kOp, cpu.x_[slot->rs1], cpu.x_[slot->rs2])) {
      return go_to(cpu, pc + slot->immediate, after(now, cpu.costs_.taken_branch(*slot)));
    }
    next<kLength>(cpu, slot, pc, now);
  }

  template <Op kOp, unsigned kLength>
  static void jump(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    const std::uint32_t base = kOp == Op::kJal ? pc : cpu.x_[slot->rs1];
    const std::uint32_t target = (base + slot->immediate) & ~1U;
    if (slot->rd == kReturnAddressRegister) {
      cpu.calls_.call(pc, pc + kLength);
    } else if (kOp == Op::kJalr && slot->rs1 == kReturnAddressRegister) {
      cpu.calls_.return_to(target);
    }
    cpu.x_[slot->rd] = pc + kLength;
    go_to(cpu, target,
          after(now, slot->cycles + (kOp == Op::kJalr ? cpu.costs_.straddle(target) : 0)));
  }

  template <Op kOp>
  static bool in_two_words(std::uint32_t address) {
    return address % 4 + access_size(kOp) > 4;
  }

  /// Devices, accesses to two words, and the parts of RAM that are routed, watched or hold code.
  template <Op kOp, unsigned kLength>
  [[gnu::noinline]] static void indirect_access(Processor& cpu, Slot slot, std::uint32_t pc,
                                                Progress now) {
    constexpr Access kKind = is_load(kOp) ? Access::kRead : Access::kWrite;
    const AddressRange range{cpu.x_[slot->rs1] + slot->immediate, access_size(kOp)};
    const std::uint32_t data = cpu.x_[slot->rs2];
    save(cpu, pc, now);

    const bool is_direct = range.address < kRamBase && range.aligned() && cpu.watchpoints_.empty();
    if (!is_direct && !cpu.admit(kKind, range)) return;
    Response response;
    std::uint64_t end = 0;
    if (is_direct || !cpu.ram_.contains(range.address, range.size)) {
      cpu.now_.cycle += cpu.costs_.before_access(*slot);
      now = after(now, cpu.costs_.device_access(*slot));
      response = cpu.access_device(kKind, range, data);
      end = std::max(now.cycle, response.cycle + cpu.costs_.after_access());
    } else {
      now = after(
          now, slot->cycles + (in_two_words<kOp>(range.address) ? cpu.costs_.second_access() : 0));
      response = cpu.access(kKind, range, data);
      end = std::max(now.cycle, response.cycle + 1);
    }
    cpu.stall_cycles_ += end - now.cycle;
    now.cycle = end;
    if (response.error) {
      cpu.now_.cycle = end;
      return cpu.take_trap(is_load(kOp) ? Cause::kLoadFault : Cause::kStoreFault, range.address);
    }
    if (is_load(kOp)) cpu.x_[slot->rd] = extend_loaded(kOp, response.data);
    dispatch(cpu, slot + kLength / 2, pc + kLength, now);
  }

  template <Op kOp, unsigned kLength>
  static void load(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    const std::uint32_t offset = cpu.x_[slot->rs1] + slot->immediate - kRamBase;
    if (offset >= cpu.direct_load_end_ || in_two_words<kOp>(offset))
      return indirect_access<kOp, kLength>(cpu, slot, pc, now);
    std::uint32_t word = 0;
    std::memcpy(&word, cpu.ram_.bytes + offset, access_size(kOp));
    cpu.x_[slot->rd] = extend_loaded(kOp, word);
    next<kLength>(cpu, slot, pc, now);
  }

  template <Op kOp, unsigned kLength>
  static void store(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    const std::uint32_t offset = cpu.x_[slot->rs1] + slot->immediate - kRamBase;
    if (offset > cpu.ram_.size - access_size(kOp) || cpu.guards_.guarded(offset) ||
        in_two_words<kOp>(offset)) {
      return indirect_access<kOp, kLength>(cpu, slot, pc, now);
    }
    std::memcpy(cpu.ram_.bytes + offset, &cpu.x_[slot->rs2], access_size(kOp));
    next<kLength>(cpu, slot, pc, now);
  }

  static void rare(Processor& cpu, Slot slot, std::uint32_t pc, Progress now) {
    save(cpu, pc, now);
    cpu.execute_rare(*slot);
  }

  template <Op kOp, unsigned kLength>
  static constexpr Handler handler() {
    if constexpr (is_within(kOp, Op::kAuipc, Op::kRemu)) {
      return compute<kOp, kLength>;
    } else if constexpr (is_within(kOp, Op::kAddToStackPointer, Op::kSubFromStackPointer)) {
      return move_stack_pointer<kOp, kLength>;
    } else if constexpr (is_load(kOp)) {
      return load<kOp, kLength>;
    } else if constexpr (is_within(kOp, Op::kSb, Op::kSw)) {
      return store<kOp, kLength>;
    } else if constexpr (is_within(kOp, Op::kBeq, Op::kBgeu)) {
      return branch<kOp, kLength>;
    } else if constexpr (is_within(kOp, Op::kJal, Op::kJalr)) {
      return jump<kOp, kLength>;
    } else {
      return rare;
    }
  }

  template <std::size_t... kIndex>
  static constexpr auto all_handlers(std::index_sequence<kIndex...> /*indices*/) {
    return std::array{handler < static_cast<Op>(kIndex / 2), kIndex % 2 == 0 ? 2 : 4 > ()...};
  }
};

const decltype(Processor::Interpreter::kHandlers) Processor::Interpreter::kHandlers =
    all_handlers(std::make_index_sequence<2 * kOps>());

void Processor::execute(std::uint64_t most_cycles) {
  if (!ram_.contains(pc_, 2)) return take_trap(Cause::kFetchFault, pc_);
  limit_ = std::min(until_, now_.cycle + most_cycles);
  Interpreter::go_to(*this, pc_, now_);
}

}  // namespace cmacsim::rv32
