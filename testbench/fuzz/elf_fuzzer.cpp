// Any bytes give an ElfError, or a program that loads.
#include "input_file.hpp"
#include "rv32/elf_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) try {
  static std::vector<uint8_t> memory(1 << 16);
  const cmacsim::rv32::ElfFile program(input_file({bytes, size}));
  program.load({memory.data(), static_cast<uint32_t>(memory.size())});
  program.stack();
  program.tohost();
  return 0;
} catch (const cmacsim::rv32::ElfError&) {
  return 0;
}
