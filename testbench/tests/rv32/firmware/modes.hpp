#pragma once

#include <stdint.h>

namespace cmacsim::rv32::test {

/// What application.cpp does.
enum class Mode : uint8_t { kInterrupts = 1, kLibrary, kReservedAddress, kLambda, kAssert, kSpin };

}  // namespace cmacsim::rv32::test
