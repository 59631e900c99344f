#include "platform/timer.hpp"

#include "firmware/memory_map.hpp"

namespace cmacsim::platform {

bool Timer::read(uint32_t offset, uint32_t& value, Cycle cycle) {
  const unsigned shift = 8 * (offset & 4);
  switch (cmac::map::kTimer + offset) {
    case cmac::map::kSoftwareInterrupt:
      value = software_line_;
      return true;
    case cmac::map::kTimeCompare:
    case cmac::map::kTimeCompare + 4:
      value = deadline_ >> shift;
      return true;
    case cmac::map::kTime:
    case cmac::map::kTime + 4:
      value = (cycle + offset_) >> shift;
      return true;
    default:
      return false;
  }
}

bool Timer::write(uint32_t offset, uint32_t value, Cycle cycle) {
  const auto with_half = [&, shift = 8 * (offset & 4)](uint64_t whole) {
    return (whole & ~(uint64_t{UINT32_MAX} << shift)) | uint64_t{value} << shift;
  };
  switch (cmac::map::kTimer + offset) {
    case cmac::map::kSoftwareInterrupt:
      software_line_ = value & 1;
      return true;
    case cmac::map::kTimeCompare:
    case cmac::map::kTimeCompare + 4:
      deadline_ = with_half(deadline_);
      return true;
    case cmac::map::kTime:
    case cmac::map::kTime + 4:
      offset_ = with_half(cycle + offset_) - cycle;
      if (on_time_set) on_time_set(offset_);
      return true;
    default:
      return false;
  }
}

}  // namespace cmacsim::platform
