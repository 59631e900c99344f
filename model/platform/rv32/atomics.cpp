// The A extension, for one hart. It works on RAM only.
#include <algorithm>

#include "rv32/arithmetic.hpp"
#include "rv32/processor.hpp"

namespace cmacsim::rv32 {
namespace {

std::uint32_t combined(Atomic kind, std::uint32_t old, std::uint32_t operand) {
  switch (kind) {
    case Atomic::kAdd:
      return old + operand;
    case Atomic::kXor:
      return old ^ operand;
    case Atomic::kOr:
      return old | operand;
    case Atomic::kAnd:
      return old & operand;
    case Atomic::kMin:
      return std::min(as_signed(old), as_signed(operand));
    case Atomic::kMax:
      return std::max(as_signed(old), as_signed(operand));
    case Atomic::kMinUnsigned:
      return std::min(old, operand);
    case Atomic::kMaxUnsigned:
      return std::max(old, operand);
    default:
      return operand;
  }
}

}  // namespace

void Processor::execute_atomic(const Instruction& instruction) {
  const AddressRange word{x_[instruction.rs1], 4};
  const bool only_loads = instruction.op == Op::kLr;
  if (!word.aligned())
    return take_trap(only_loads ? Cause::kMisalignedLoad : Cause::kMisalignedStore, word.address);
  if (!ram_.contains(word.address, word.size))
    return take_trap(only_loads ? Cause::kLoadFault : Cause::kStoreFault, word.address);
  if (instruction.op != Op::kSc && !admit(Access::kRead, word)) return;
  if (!only_loads && !admit(Access::kWrite, word)) return;
  std::uint32_t result = 0;
  if (instruction.op == Op::kSc) {
    result = reserved_ != word.address;
    reserved_.reset();
  } else {
    result = access(Access::kRead, word, 0).data;
  }
  if (only_loads) {
    reserved_ = word.address;
  } else if (instruction.op == Op::kAmo || result == 0) {
    access(Access::kWrite, word,
           combined(static_cast<Atomic>(instruction.immediate), result, x_[instruction.rs2]));
  }
  x_[instruction.rd] = result;
  retire(instruction);
}

}  // namespace cmacsim::rv32
