// A transmitter that is always ready, with the data and line status registers of a 16550.
#pragma once

#include <functional>

#include "platform/word_device.hpp"

namespace cmacsim::platform {

class Uart final : public WordDevice {
 public:
  Uart(const sc_core::sc_module_name& name, const model::Clock& clock)
      : WordDevice(name, clock, 1) {}

  std::function<void(char, Cycle)> on_character;

 private:
  static constexpr uint32_t kData = 0;
  static constexpr uint32_t kLineStatus = 5;
  static constexpr uint32_t kTransmitterEmpty = 0x60;

  bool read(uint32_t offset, uint32_t& value, Cycle) override {
    value = kTransmitterEmpty;
    return offset == kLineStatus;
  }
  bool write(uint32_t offset, uint32_t value, Cycle cycle) override {
    if (offset == kData && on_character) on_character(static_cast<char>(value), cycle);
    return offset == kData;
  }
};

}  // namespace cmacsim::platform
