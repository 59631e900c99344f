// Takes over the RTL's AXI4-Lite pins and plays exchanges on them. It follows the handshakes that
// it sees, and puts noise on every input whose value should not matter.
#pragma once

#include <memory>

#include "testbench/random/exchange.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {

class AxiManager final : public Pins {
 public:
  using OnResponse = std::function<void(const model::Access&, model::Cycle first_valid)>;

  explicit AxiManager(std::unique_ptr<Pins> pins) : pins_(std::move(pins)) {}

  // The next tick is cycle `now`. Responses are written into `exchange`.
  void start(Exchange& exchange, model::Cycle now, OnResponse on_response);
  void abandon() { exchange_ = nullptr; }
  bool busy() const { return exchange_ != nullptr; }
  void tick(const InputPins& in, OutputPins& out) override;

 private:
  // The next access that a channel deals with, and for how long it has.
  struct Channel {
    size_t index = 0;
    uint32_t cycles = 0;

    void step(bool handshake) {
      *this = handshake ? Channel{index + 1, 0} : Channel{index, cycles + 1};
    }
  };

  void drive(InputPins& in) const;
  void follow(const InputPins& in, const OutputPins& out);
  void follow_response(Channel& channel, ChannelAccess& answered, bool ready, uint8_t response,
                       uint32_t data);

  std::unique_ptr<Pins> pins_;
  Exchange* exchange_ = nullptr;
  OnResponse on_response_;
  model::Cycle now_ = 0;
  model::Cycle deadline_ = 0;
  Channel aw_, w_, b_, ar_, r_;
  Dice noise_{0};
};

}  // namespace cmacsim::testbench
