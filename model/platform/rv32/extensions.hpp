#pragma once

#include <cstdint>

namespace cmacsim::rv32 {

/// What an instruction that this processor lacks belongs to, such as "the F or D extension
/// (floating point)". Null for an encoding that is nobody's.
const char* extension_of(std::uint32_t bits);

}  // namespace cmacsim::rv32
