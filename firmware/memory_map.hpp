// Where the virtual platform's devices are.
// An export holds a copy of this file, which `#pragma once` would take for another.
#ifndef CMAC_MEMORY_MAP_HPP
#define CMAC_MEMORY_MAP_HPP

#include <stdint.h>

namespace cmac::map {

constexpr uint32_t kTimer = 0x02000000;
constexpr uint32_t kSoftwareInterrupt = kTimer;     // msip: bit 0 is the line
constexpr uint32_t kTimeCompare = kTimer + 0x4000;  // mtimecmp: 64 bits, low word first
constexpr uint32_t kTime = kTimer + 0xbff8;         // mtime: cycles since reset
constexpr uint32_t kUartData = 0x10000000;
constexpr uint32_t kAccelerator = 0x40000000;
constexpr uint32_t kAcceleratorSize = 0x100000;
constexpr uint32_t kDma = 0x40100000;
constexpr uint32_t kRam = 0x80000000;
constexpr uint32_t kDeviceSize = 0x10000;

// The DMA engine feeds the sample stream from RAM and stores the result stream there.
namespace dma {
constexpr uint32_t kSource = 0x00;       // address of the samples
constexpr uint32_t kDestination = 0x04;  // address for the results
constexpr uint32_t kCommand = 0x08;      // TUSER of every sample
constexpr uint32_t kCount =
    0x0C;  // write: start on so many samples, or 0 to stop; read: results due
constexpr uint32_t kIrqEnable = 0x10;  // 1: interrupt while no results are due
}  // namespace dma

// Words of the firmware's array `cmacsim_probe`, whose stores the simulator watches. It lies in
// RAM, so the same binary runs on hardware that has no simulator behind it.
namespace probe {
constexpr uint32_t kRecallBegins = 0;
constexpr uint32_t kRecallEnds = 1;
constexpr uint32_t kReportValue = 2;
constexpr uint32_t kReportCode = 3;  // sends the report
constexpr uint32_t kWords = 4;
}  // namespace probe

}  // namespace cmac::map

#endif  // CMAC_MEMORY_MAP_HPP
