// What random software can do to the platform, declared without SystemC. It is also a driver's Bus.
#pragma once

#include <cstdint>
#include <functional>

#include "tlm/trace.hpp"

namespace cmacsim::testbench {

class Host {
 public:
  static constexpr uint32_t kRamBytes = 1 << 19;
  static constexpr uint8_t kAllStrobes = 0xF;

  virtual ~Host() = default;

  uint32_t read(uint32_t offset) { return access({offset, 0, false, kAllStrobes, false}); }
  void write(uint32_t offset, uint32_t value) { access({offset, value, true, kAllStrobes, false}); }
  virtual uint32_t access(const model::Access& access) = 0;

  virtual uint32_t read_dma(uint32_t offset) = 0;
  virtual void write_dma(uint32_t offset, uint32_t value) = 0;
  virtual uint32_t* ram() = 0;
  virtual bool wait_for_interrupt(uint32_t cycles) = 0;
  virtual void reset() = 0;
  virtual void pause(uint32_t cycles) = 0;
  // Of the bus's own random choices.
  virtual void set_seed(uint64_t seed) = 0;

  // Gives the TUSER of each beat of a batch after the first.
  std::function<uint32_t()> next_user;
};

}  // namespace cmacsim::testbench
