// The machine timer and software interrupt. firmware/memory_map.hpp lists the registers.
#pragma once

#include "platform/interrupt_source.hpp"
#include "platform/word_device.hpp"

namespace cmacsim::platform {

class Timer final : public WordDevice {
 public:
  Timer(const sc_core::sc_module_name& name, const model::Clock& clock) : WordDevice(name, clock) {}

  LineState timer_line(Cycle cycle) const {
    return {cycle >= deadline_,
            cycle >= deadline_ ? model::kNever : std::min(deadline_, model::kNever)};
  }
  LineState software_line() const { return {software_line_, model::kNever}; }

 private:
  bool read(uint32_t offset, uint32_t& value, Cycle cycle) override;
  bool write(uint32_t offset, uint32_t value, Cycle cycle) override;

  uint64_t deadline_ = UINT64_MAX;
  bool software_line_ = false;
};

}  // namespace cmacsim::platform
