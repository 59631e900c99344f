#include "rv32/runtime.hpp"

volatile uint32_t last_cause;

[[gnu::interrupt]] void rv32_exception_entry() {
  uint32_t value;
  asm volatile("csrr %0, mcause" : "=r"(value));
  last_cause = value;
  asm volatile("csrr %0, mepc; addi %0, %0, 4; csrw mepc, %0" : "=r"(value));
}

int main() {
  asm volatile("ecall" ::: "memory");
  return static_cast<int>(last_cause);
}
