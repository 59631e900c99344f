// Puts into words why firmware stopped, and where.
#pragma once

#include <string>

#include "platform/cpu_trace.hpp"
#include "rv32/processor.hpp"
#include "rv32/source_map.hpp"

namespace cmacsim::testbench {

// Empty if the firmware exited with status 0.
std::string diagnose(const platform::Ending& ending, const rv32::Processor& processor,
                     const cmac::Build& build, const rv32::SourceMap& sources);

// Lines, each starting with a line break: the place in the firmware's own code, then the backtrace.
std::string describe_place(const rv32::SourceMap& sources, const std::vector<uint32_t>& call_chain);

// Such as "STATUS", "RESULT[1]" or "the DMA".
std::string register_name(const cmac::Build& build, uint32_t address);

}  // namespace cmacsim::testbench
