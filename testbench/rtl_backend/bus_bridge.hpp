// The requester of an APB or Wishbone build. It takes accesses from the AXI4-Lite side of the pins,
// so that all stimulus serves every bus, and adds no cycle. It holds the RTL to its bus's rules,
// with a std::runtime_error, and puts noise on the bus between accesses.
#pragma once

#include <memory>
#include <random>

#include "cmac_registers.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {

class BusBridge final : public Pins {
 public:
  BusBridge(std::unique_ptr<Pins> pins, cmac::BusKind bus) : pins_(std::move(pins)), bus_(bus) {}
  void tick(const InputPins& in, OutputPins& out) override;

 private:
  enum class State { kIdle, kRequesting, kResponding };

  BusRequest next_request(const InputPins& in);

  std::unique_ptr<Pins> pins_;
  cmac::BusKind bus_;
  State state_ = State::kIdle;
  uint32_t age_ = 0;  // of the request, in cycles
  BusRequest request_{};
  BusAnswer answer_{};
  std::minstd_rand noise_;
};

}  // namespace cmacsim::testbench
