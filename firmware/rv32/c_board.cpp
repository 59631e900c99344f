// board.h, on the C++ run-time.
#include "firmware/c_device.hpp"
#include "firmware/train_and_test.hpp"
#include "rv32/board.h"
#include "rv32/board.hpp"

namespace rv32 = cmacsim::rv32;

namespace {

const cmac::TrainAndTestJob& job() { return *static_cast<cmac::TrainAndTestJob*>(cmacsim_job); }

}  // namespace

extern "C" {

const cmac_port cmacsim_port = {cmac::map::kAccelerator, cmac::map::kDma,
                                rv32::Board::wait_for_interrupt};

const cmac_network* cmacsim_scenario_network() {
  static cmac_network network;
  network = {reinterpret_cast<const cmac_network_registers*>(&job().network),
             rv32::Board::at<uint16_t>(job().offsets), rv32::Board::at<uint16_t>(job().thresholds),
             rv32::Board::at<uint16_t>(job().bump)};
  return &network;
}

const cmac_scaling* cmacsim_scenario_scaling() {
  return rv32::Board::at<cmac_scaling>(job().scaling);
}
const void* cmacsim_application_job() { return rv32::Board::at<void>(job().application); }

cmac_status cmacsim_load_scenario(cmac_device* device) {
  if (cmacsim_job == nullptr) return CMAC_BAD_ARGUMENT;
  if (job().composite != 0) return CMAC_DOES_NOT_FIT;
  const cmac_network* network = cmacsim_scenario_network();
  cmac_status status = cmac_open(device, &cmacsim_port);
  if (status == CMAC_OK) status = cmac_configure(device, 0, network);
  if (status == CMAC_OK)
    status = cmac_use_interrupt(device, job().transfer == cmac::Transfer::kInterrupt);
  if (status != CMAC_OK) return status;
  return job().has_initial_weights
             ? cmac_load_weights(device, network, rv32::Board::at<int32_t>(job().weights))
             : cmac_clear_weights(device);
}

uint32_t cmacsim_cycles() { return rv32::cycles(); }

void cmacsim_set_interrupt_handler(cmacsim_line line, void (*handler)()) {
  rv32::set_interrupt_handler(static_cast<rv32::Line>(line), handler);
}

uint64_t cmacsim_timer_now() { return rv32::timer_now(); }
void cmacsim_set_timer_deadline(uint64_t cycle) { rv32::set_timer_deadline(cycle); }

// The line is enabled only while interrupts are off, so it wakes the processor and needs no
// handler.
uint32_t cmacsim_plant_wait() {
  constexpr uint32_t kLine = 1U << CMACSIM_SOFTWARE_LINE;
  for (bool is_due = false; !is_due;) {
    uint32_t pending = 0;
    const rv32::InterruptLock lock;
    asm volatile("csrs mie, %1\n\twfi\n\tcsrr %0, mip\n\tcsrc mie, %1"
                 : "=&r"(pending)
                 : "r"(kLine)
                 : "memory");
    is_due = (pending & kLine) != 0;
  }
  return *cmacsim_plant_register(CMACSIM_PLANT_SAMPLE);
}

}  // extern "C"
