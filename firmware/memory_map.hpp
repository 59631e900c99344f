// Where the virtual platform's devices are.
#pragma once

#include <stdint.h>

namespace cmac::map {

constexpr uint32_t kAccelerator = 0x40000000;
constexpr uint32_t kDma = 0x40100000;
constexpr uint32_t kRam = 0x80000000;
constexpr uint32_t kDeviceSize = 0x10000;

// The DMA engine feeds the sample stream from RAM and stores the result stream there.
namespace dma {
constexpr uint32_t kSource = 0x00;       // address of the samples
constexpr uint32_t kDestination = 0x04;  // address for the results
constexpr uint32_t kCommand = 0x08;      // TUSER of every sample
constexpr uint32_t kCount = 0x0C;  // write: start on so many samples, or 0 to stop; read: results due
constexpr uint32_t kIrqEnable = 0x10;  // 1: interrupt while no results are due
}  // namespace dma

}  // namespace cmac::map
