#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "rv32/memory.hpp"

struct Elf;

namespace cmacsim::rv32 {

/// Bad input. The message names the file, the cause and what to do.
class ElfError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Symbol {
  std::string name;  ///< as the linker sees it, so mangled for C++
  AddressRange range;
  bool is_code = false;
  bool is_global = false;
};

/// A linked RV32 executable.
class ElfFile {
 public:
  /// Throws ElfError if the file is anything else.
  explicit ElfFile(std::string path);

  /// Copies the segments to their load addresses and clears their uninitialised parts. Throws
  /// ElfError, with RAM untouched, if they do not fit. Load before the processor first runs, and
  /// give it entry() with set_pc().
  void load(Ram ram) const;
  /// Throws as load() would.
  void require_fit(std::uint32_t ram_size) const;
  std::uint32_t entry() const { return entry_; }

  /// A global symbol comes before a local one of the same name.
  std::optional<AddressRange> symbol(std::string_view name) const;
  /// The stores to route in order to see the firmware exit; see exit_status().
  std::optional<AccessFilter> tohost() const;
  /// The main stack, from `__stack` down to the heap or, if none is linked, to the variables.
  std::optional<AddressRange> stack() const;
  /// Where load() puts a variable's first value. That differs from its address if the start-up code
  /// copies it from there, as from flash.
  std::uint32_t load_address(AddressRange variable) const;
  const std::vector<Symbol>& symbols() const { return symbols_; }

  Elf* handle() const { return elf_.get(); }

 private:
  struct Segment {
    AddressRange memory;
    std::uint32_t file_offset;
    std::uint32_t file_size;
    std::uint32_t run_address;
  };

  [[noreturn]] void fail(const std::string& cause) const;
  template <typename T>
  T* checked(T* libelf_result) const;
  void require_in_file(std::uint64_t offset, std::uint64_t size) const;
  void open();
  void read_header();
  /// Returns the offset in the file of the first section that takes up memory.
  std::uint32_t read_sections();
  void read_segments(std::uint32_t first_section_offset);

  std::string path_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  std::string_view image_;
  std::uint32_t entry_ = 0;
  std::vector<Segment> segments_;
  std::vector<AddressRange> footprint_;  // all that must lie in RAM
  std::vector<Symbol> symbols_;
};

/// Firmware exits by storing (status << 1) | 1 to the symbol `tohost`.
constexpr std::optional<std::uint32_t> exit_status(std::uint32_t tohost) {
  if ((tohost & 1) == 0) return std::nullopt;
  return tohost >> 1;
}

}  // namespace cmacsim::rv32
