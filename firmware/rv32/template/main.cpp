#include <stdio.h>

#include "rv32/runtime.hpp"

namespace rv32 = cmacsim::rv32;

namespace {

constexpr unsigned kPeriodCycles = 10000;
volatile int ticks = 0;

void on_timer() {
  ticks = ticks + 1;
  rv32::set_timer_deadline(rv32::timer_now() + kPeriodCycles);
}

}  // namespace

int main() {
  rv32::set_timer_deadline(rv32::timer_now() + kPeriodCycles);
  rv32::set_interrupt_handler(rv32::Line::kTimer, on_timer);
  for (int tick = 1; tick <= 3; ++tick) {
    rv32::sleep_until([tick] { return ticks >= tick; });
    printf("tick %d\n", tick);
  }
  return 0;
}
