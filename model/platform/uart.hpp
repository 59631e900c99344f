// A 16550 whose transmitter is always ready. It receives only in loopback, and has no interrupt.
#pragma once

#include <array>
#include <functional>

#include "platform/word_device.hpp"

namespace cmacsim::platform {

class Uart final : public WordDevice {
 public:
  Uart(const sc_core::sc_module_name& name, const model::Clock& clock)
      : WordDevice(name, clock, 1) {}

  std::function<void(char, Cycle)> on_character;

 private:
  enum Register : uint8_t {
    kData,
    kInterruptEnable,
    kFifo,
    kLineControl,
    kModemControl,
    kLineStatus,
    kModemStatus,
    kScratch,
    kRegisters
  };

  bool shows_divisor(uint32_t offset) const {
    return offset <= kInterruptEnable && (written_[kLineControl] & 0x80) != 0;
  }

  uint8_t value_of(uint32_t offset) const {
    constexpr uint8_t kNoInterrupt = 0x01, kFifosOn = 0xC0, kTransmitterEmpty = 0x60,
                      kPeerReady = 0xB0;
    if (shows_divisor(offset)) return divisor_[offset];
    if (offset == kFifo) return kNoInterrupt | ((written_[kFifo] & 1) != 0 ? kFifosOn : 0);
    if (offset == kLineStatus) return kTransmitterEmpty | has_received_;
    return offset == kModemStatus ? kPeerReady : written_[offset];
  }

  bool read(uint32_t offset, uint32_t& value, Cycle) override {
    if (offset >= kRegisters) return false;
    value = value_of(offset);
    has_received_ &= offset != kData || shows_divisor(offset);
    return true;
  }

  bool write(uint32_t offset, uint32_t value, Cycle cycle) override {
    constexpr uint8_t kLoopback = 0x10;
    if (offset >= kRegisters) return false;
    if (shows_divisor(offset)) {
      divisor_[offset] = value;
    } else if (offset == kData && (written_[kModemControl] & kLoopback) == 0) {
      if (on_character) on_character(static_cast<char>(value), cycle);
    } else {
      written_[offset] = value;
      has_received_ |= offset == kData;
    }
    return true;
  }

  bool peek(uint32_t offset, uint32_t& value, Cycle) override {
    if (offset + 4 > kRegisters) return false;
    for (uint32_t byte = 4; byte-- != 0;) value = value << 8 | value_of(offset + byte);
    return true;
  }

  std::array<uint8_t, kRegisters> written_{};
  std::array<uint8_t, 2> divisor_{};
  bool has_received_ = false;
};

}  // namespace cmacsim::platform
