// The machine timer and software interrupt. firmware/memory_map.hpp lists the registers.
#pragma once

#include <functional>

#include "platform/interrupt_source.hpp"
#include "platform/word_device.hpp"

namespace cmacsim::platform {

class Timer final : public WordDevice {
 public:
  Timer(const sc_core::sc_module_name& name, const model::Clock& clock) : WordDevice(name, clock) {}

  LineState timer_line(Cycle cycle) const {
    const uint64_t time = cycle + offset_;
    if (time >= deadline_) return {true, model::kNever};
    return {false, cycle + std::min(deadline_ - time, model::kNever - cycle)};
  }
  LineState software_line() const { return {software_line_, model::kNever}; }

  // What a write to mtime has put it ahead of the cycle.
  std::function<void(uint64_t offset)> on_time_set;

 private:
  bool read(uint32_t offset, uint32_t& value, Cycle cycle) override;
  bool write(uint32_t offset, uint32_t value, Cycle cycle) override;

  uint64_t offset_ = 0;
  uint64_t deadline_ = UINT64_MAX;
  bool software_line_ = false;
};

}  // namespace cmacsim::platform
