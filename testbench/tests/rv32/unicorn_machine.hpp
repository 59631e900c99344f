#pragma once

#include <unicorn/unicorn.h>

#include <cstdint>
#include <stdexcept>

#include "rv32/memory.hpp"

namespace cmacsim::rv32::test {

/// Unicorn as an RV32 machine on the caller's RAM.
class UnicornMachine {
 public:
  explicit UnicornMachine(Ram ram) {
    check(uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &engine_));
    check(uc_mem_map_ptr(engine_, kRamBase, ram.size, UC_PROT_ALL, ram.bytes));
  }
  UnicornMachine(const UnicornMachine&) = delete;
  UnicornMachine& operator=(const UnicornMachine&) = delete;
  ~UnicornMachine() { uc_close(engine_); }

  static void check(uc_err error) {
    if (error != UC_ERR_OK) throw std::runtime_error(uc_strerror(error));
  }

  uc_engine* engine() const { return engine_; }
  void run(std::uint32_t from, std::uint32_t to) { check(uc_emu_start(engine_, from, to, 0, 0)); }

  template <typename Observer>
  void on_each_instruction(Observer& observer) {
    const uc_cb_hookcode_t call = [](uc_engine*, std::uint64_t pc, std::uint32_t, void* context) {
      static_cast<Observer*>(context)->before_instruction(pc);
    };
    uc_hook hook = 0;
    check(
        uc_hook_add(engine_, &hook, UC_HOOK_CODE, reinterpret_cast<void*>(call), &observer, 1, 0));
  }

  std::uint32_t x(unsigned index) const {
    std::uint32_t value = 0;
    check(uc_reg_read(engine_, UC_RISCV_REG_X0 + index, &value));
    return value;
  }
  void set_x(unsigned index, std::uint32_t value) {
    check(uc_reg_write(engine_, UC_RISCV_REG_X0 + index, &value));
  }

 private:
  uc_engine* engine_ = nullptr;
};

}  // namespace cmacsim::rv32::test
