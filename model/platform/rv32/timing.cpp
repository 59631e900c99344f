#include "rv32/timing.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace cmacsim::rv32 {

void Timing::validate() const {
  const auto check = [](const char* name, unsigned value, unsigned most) {
    if (value <= most) return;
    throw std::invalid_argument(
        fmt::format("processor timing: {} is {} cycles; give at most {}", name, value, most));
  };
  for (const auto& [name, cost] : kCosts) check(name, this->*cost, kMaxCycles);
  check("ram_wait_states", ram_wait_states, kMaxWaitStates);
  check("instruction_wait_states", instruction_wait_states, kMaxWaitStates);
}

}  // namespace cmacsim::rv32
