// Holds the RTL's outputs to the rules of AXI4-Lite and AXI4-Stream, in every cycle. A breach is a
// std::runtime_error.
#pragma once

#include <memory>

#include "cmac_registers.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {

class ProtocolChecker final : public Pins {
 public:
  ProtocolChecker(std::unique_ptr<Pins> pins, const cmac::Build& build)
      : pins_(std::move(pins)), outputs_(build.outputs) {}

  void tick(const InputPins& in, OutputPins& out) override;

 private:
  struct Past {
    uint64_t cycles;
    // Requests that have been handed over and not answered.
    uint32_t write_addresses, write_data, read_addresses;
    bool b_waited, r_waited, result_waited;
    OutputPins out;
  };

  void require(bool holds, const char* breach) const;

  std::unique_ptr<Pins> pins_;
  uint32_t outputs_;
  Past past_{};
};

}  // namespace cmacsim::testbench
