#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rv32/elf_file.hpp"

struct Dwarf;

namespace cmacsim::rv32 {

/// What is not known is empty, or 0.
struct SourceFrame {
  std::uint32_t pc = 0;
  std::string function;
  std::string file;
  int line = 0;
  bool inlined = false;  ///< into the next frame, which has the same pc
};

/// Names addresses from the DWARF of an ELF file, which must outlive this. Without DWARF it still
/// names functions, from the symbols.
class SourceMap {
 public:
  explicit SourceMap(const ElfFile& elf);

  /// The line at `pc`, then the line of each call that was inlined to get there. Never empty.
  std::vector<SourceFrame> locate(std::uint32_t pc) const;
  /// locate() for each address of Processor::call_chain(), innermost first.
  std::vector<SourceFrame> backtrace(const std::vector<std::uint32_t>& call_chain) const;

 private:
  std::string function_symbol(std::uint32_t pc) const;

  const ElfFile& elf_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
};

/// For example "main at /src/main.cpp:12 (pc 0x80000120)".
std::string describe(const SourceFrame& frame);

}  // namespace cmacsim::rv32
