#include "gdb/gdb_registers.hpp"

#include <fmt/format.h>

#include <utility>

namespace cmacsim::rv32 {
namespace {

constexpr unsigned kGdbFirstCsr = 65;

constexpr std::pair<const char*, Csr> kCsrNames[] = {
    {"mstatus", kMstatus},     {"misa", kMisa},         {"mie", kMie},
    {"mtvec", kMtvec},         {"mscratch", kMscratch}, {"mepc", kMepc},
    {"mcause", kMcause},       {"mtval", kMtval},       {"mip", kMip},
    {"mcycle", kMcycle},       {"mcycleh", kMcycleh},   {"minstret", kMinstret},
    {"minstreth", kMinstreth},
};

std::string register_xml(const std::string& name, unsigned number, const char* more = "") {
  return fmt::format(R"(<reg name="{}" bitsize="32" regnum="{}" {}/>)", name, number, more);
}

}  // namespace

std::string gdb_target_description() {
  // With no OS, GDB asks for real single steps, which follow traps, and plants no breakpoints.
  std::string xml = R"(<?xml version="1.0"?><target version="1.0">)"
                    R"(<architecture>riscv:rv32</architecture><osabi>none</osabi>)"
                    R"(<feature name="org.gnu.gdb.riscv.cpu">)";
  for (unsigned x = 0; x < kRegisters; ++x) xml += register_xml(fmt::format("x{}", x), x);
  xml += register_xml("pc", kGdbPc, R"(type="code_ptr")");
  xml += R"(</feature><feature name="org.gnu.gdb.riscv.csr">)";
  for (const auto& [name, csr] : kCsrNames) {
    // Calling a function from GDB must not rewind the counters afterwards.
    xml += register_xml(name, kGdbFirstCsr + csr, R"(type="uint32" save-restore="no")");
  }
  return xml + "</feature></target>";
}

std::optional<std::uint32_t> read_gdb_register(const Processor& processor, unsigned number) {
  if (number < kRegisters) return processor.x(number);
  if (number == kGdbPc) return processor.pc();
  return processor.csr(number - kGdbFirstCsr);
}

bool write_gdb_register(Processor& processor, unsigned number, std::uint32_t value) {
  if (number > kGdbPc) return processor.set_csr(number - kGdbFirstCsr, value);
  if (number == kGdbPc) {
    processor.set_pc(value);
  } else {
    processor.set_x(number, value);
  }
  return true;
}

}  // namespace cmacsim::rv32
