#pragma once

#include <stdint.h>

/// The platform's addresses. Both the firmware and the host can include this.
namespace cmacsim::rv32::memory_map {

inline constexpr uint32_t kTimer = 0x02000000;
inline constexpr uint32_t kSoftwareInterrupt = kTimer;     ///< msip: bit 0 is the line
inline constexpr uint32_t kTimeCompare = kTimer + 0x4000;  ///< mtimecmp: 64 bits, low word first
inline constexpr uint32_t kTime = kTimer + 0xbff8;         ///< mtime: cycles since reset
inline constexpr uint32_t kUartData = 0x10000000;
inline constexpr uint32_t kAccelerator = 0x40000000;
inline constexpr uint32_t kAcceleratorSize = 0x100000;
inline constexpr uint32_t kDma = 0x40100000;

}  // namespace cmacsim::rv32::memory_map
