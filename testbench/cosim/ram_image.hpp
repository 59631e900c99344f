// What goes into RAM besides the firmware itself, checked before any back end starts.
#pragma once

#include "platform/ram.hpp"
#include "rv32/elf_file.hpp"
#include "testbench/cosim/firmware_setup.hpp"

namespace cmacsim::testbench {

class RamImage {
 public:
  // Throws rv32::ElfError if the firmware, its job or one of its inputs does not fit.
  RamImage(const rv32::ElfFile& elf, const Rv32Options& options, const Firmware& firmware);

  uint32_t ram_bytes() const { return ram_bytes_; }
  void load(platform::Ram& ram) const;

 private:
  struct Patch {
    uint32_t address;
    std::string bytes;
  };

  void add_input(const InputFile& input);
  void add_patch(rv32::AddressRange variable, const std::string& bytes);
  void add_word(const std::string& symbol, uint32_t value);
  void require_loadable(const std::string& symbol, rv32::AddressRange range) const;
  [[noreturn]] void fail(const std::string& cause) const;

  const rv32::ElfFile& elf_;
  std::string path_;
  uint32_t ram_bytes_;
  std::vector<Patch> patches_;
};

}  // namespace cmacsim::testbench
