#include "testbench/cosim/ram_image.hpp"

#include <fmt/format.h>

#include <fstream>

#include "rv32/processor.hpp"

namespace cmacsim::testbench {

RamImage::RamImage(const rv32::ElfFile& elf, const Rv32Options& options, const Firmware& firmware)
    : elf_(elf), path_(firmware.elf), ram_bytes_(1024 * options.cpu.ram_kib) {
  elf.require_fit(ram_bytes_);
  for (const InputFile& input : firmware.inputs) add_input(input);
  if (firmware.job_bytes == 0) return;
  if (uint64_t{ram_bytes_} + firmware.job_bytes > rv32::Processor::kMaxRamSize) {
    fail("with its rows and weights it needs more than the processor's 1 GiB of RAM; use fewer");
  }
  add_word("cmacsim_job", options.job_address());
  ram_bytes_ += (firmware.job_bytes + 3) / 4 * 4;
}

void RamImage::fail(const std::string& cause) const { throw rv32::ElfError(path_ + ": " + cause); }

void RamImage::require_loadable(const std::string& symbol, rv32::AddressRange range) const {
  if (!rv32::Ram{nullptr, ram_bytes_}.contains(range.address, range.size)) {
    fail(fmt::format("the symbol {} is not in RAM", symbol));
  }
  const auto first = elf_.symbol("__bss_start");
  const auto end = elf_.symbol("__bss_end");
  if (first && end && range.overlaps({first->address, end->address - first->address})) {
    fail(
        fmt::format("the start-up code would clear {}; declare it with CMACSIM_INPUT, or give it "
                    "a first value other than 0",
                    symbol));
  }
}

// Start-up code may or may not copy the variable from its load address, so both get the bytes.
void RamImage::add_patch(rv32::AddressRange variable, const std::string& bytes) {
  patches_.push_back({variable.address, bytes});
  const uint32_t source = elf_.load_address(variable);
  if (source != variable.address) patches_.push_back({source, bytes});
}

void RamImage::add_word(const std::string& symbol, uint32_t value) {
  const auto range = elf_.symbol(symbol);
  if (!range || range->size != sizeof value) return;
  require_loadable(symbol, *range);
  add_patch(*range, {reinterpret_cast<const char*>(&value), sizeof value});
}

void RamImage::add_input(const InputFile& input) {
  const auto range = elf_.symbol(input.symbol);
  if (!range) {
    fail(fmt::format("there is no symbol {}; make it a global variable, with CMACSIM_INPUT",
                     input.symbol));
  }
  require_loadable(input.symbol, *range);
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(input.file, error);
  if (!error && size > range->size) {
    fail(fmt::format("{} has {} bytes, and {} holds {}; make the variable larger",
                     input.file.string(), size, input.symbol, range->size));
  }
  std::string bytes(error ? 0 : size, '\0');
  if (!error && !std::ifstream(input.file, std::ios::binary).read(bytes.data(), bytes.size())) {
    error.assign(errno, std::generic_category());
  }
  if (error) {
    throw rv32::ElfError(
        fmt::format("{}: cannot read it: {}", input.file.string(), error.message()));
  }
  add_patch(*range, bytes);
  add_word(input.symbol + "_size", size);
}

void RamImage::load(platform::Ram& ram) const {
  for (const Patch& patch : patches_) {
    std::copy(patch.bytes.begin(), patch.bytes.end(), ram.at<char>(patch.address));
  }
}

}  // namespace cmacsim::testbench
