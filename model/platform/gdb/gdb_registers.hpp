#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "rv32/processor.hpp"

namespace cmacsim::rv32 {

/// GDB numbers the registers x0 to x31, then pc, and the CSRs from 65.
inline constexpr unsigned kGdbPc = kRegisters;

/// The XML that tells GDB which registers there are.
std::string gdb_target_description();

std::optional<std::uint32_t> read_gdb_register(const Processor& processor, unsigned number);
bool write_gdb_register(Processor& processor, unsigned number, std::uint32_t value);

}  // namespace cmacsim::rv32
