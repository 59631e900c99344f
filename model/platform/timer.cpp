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
      value = cycle >> shift;
      return true;
    default:
      return false;
  }
}

bool Timer::write(uint32_t offset, uint32_t value, Cycle) {
  switch (cmac::map::kTimer + offset) {
    case cmac::map::kSoftwareInterrupt:
      software_line_ = value & 1;
      return true;
    case cmac::map::kTimeCompare:
      deadline_ = deadline_ >> 32 << 32 | value;
      return true;
    case cmac::map::kTimeCompare + 4:
      deadline_ = uint64_t{value} << 32 | (deadline_ & UINT32_MAX);
      return true;
    default:
      return false;
  }
}

}  // namespace cmacsim::platform
